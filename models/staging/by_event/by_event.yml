# Each view has the properties of its event. base_events.yml and stg_events.yml describe them.
models:
  - name: stg_user_messages
    description: One row per User Message, whether a person or another agent wrote it.
  - name: stg_ai_responses
    description: One row per AI Response, cost top-ups included.
  - name: stg_tool_calls
    description: One row per Tool Call.
  - name: stg_embeddings
    description: One row per Embedding.
  - name: stg_spans
    description: One row per Span that its Span Kind does not make a model or tool call.
  - name: stg_session_ends
    description: One row per Session End. A session can have several.
  - name: stg_session_enrichments
    description: One row per Session Enrichment.
  - name: stg_scores
    description: One row per Score from a user or a reviewer.
  - name: stg_session_records
    description: One row per Session Record that a server wrote.
  - name: stg_evaluator_results
    description: >
      One row per Evaluator Result that a server wrote, or Topic Classification, Cluster Assignment
      or rubric Score in its place.
  - name: stg_product_events
    description: One row per event whose name does not start with [Agent].
    columns:
      - name: properties
        description: Every event property as text, as in properties['plan'].
