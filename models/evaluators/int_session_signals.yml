models:
  - name: int_session_signals
    description: One row per closed session, with each built-in signal as a column. Null is not judged.
