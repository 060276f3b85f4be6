models:
  - name: int_session_changes
    description: >
      One row per load and session whose events it changed. The by_session models rebuild these.
    columns:
      - name: session_id
        description: Null stands for all the events that have no session.
