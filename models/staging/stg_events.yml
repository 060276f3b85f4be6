models:
  - name: stg_events
    description: >
      One row per event, of any type, without duplicates. It has the columns of base_events, where
      they are described, and these.
    columns:
      - name: latency_ms
        description: How long the step took. Null if it was not measured, which senders write as 0.
      - name: billed_tokens
        description: Input plus output tokens, or the one that was sent. Null if neither was.
      - name: counted_tokens
        description: Total Tokens as sent, else billed_tokens. The marts show it as total_tokens.
      - name: step_name
        description: '{{ doc("step_name") }}'
      - name: event_rank
        description: Orders events of one instant as question, tool call, response, then the rest.
      - name: asks_for_tool
        description: The response ends with a request for a tool, so it is not yet an answer.
      - name: is_sdk_event
        description: The event is activity or feedback in a session, not a product's or a server's.
      - name: is_step
        description: The event is a model call, tool call, embedding or span.
      - name: is_response
        description: The event is an AI Response, and not a cost top-up.
      - name: is_answer
        description: The event is the root agent's reply to a person, and neither failed nor asks for a tool.
      - name: is_cost_top_up
        description: The event is an AI Response that only reports a run's untracked remainder.
      - name: has_failed
        description: Is Error was true, or Tool Success false.
      - name: is_delegated
        description: The event comes from work that another agent handed over.
