models:
  - name: int_session_contexts
    description: One row per session that sent a Context, with the first value of each key.
