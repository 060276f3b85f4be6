models:
  - name: int_session_states
    description: One row per session, with whether, when and why it closed.
