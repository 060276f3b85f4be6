models:
  - name: int_session_events
    description: One row per event of a session, with its place, its turn and all its properties.
    columns:
      - name: trace_id
        description: The trace as sent, else the session's id.
      - name: is_activity
        description: The event keeps its session open, as feedback does not.
      - name: started_at
        description: When the step began, which is its time less its latency.
