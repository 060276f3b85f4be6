models:
  - name: int_enrichment_results
    description: One row per session and topic, rubric or score in the customer's enrichments.
    config:
      materialized: by_session
