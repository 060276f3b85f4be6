models:
  - name: int_sessions
    description: >
      One row per session, with all that follows from its own events. _fingerprint changes when
      they do.
    columns:
      - name: has_ended
        description: A Session End came after the last message and response.
      - name: closes_at
        description: When the session ended, or will have been idle for too long.
