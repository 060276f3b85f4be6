models:
  - name: int_evaluator_sessions
    description: >
      One row per session, with a fingerprint that changes when its rows in int_evaluator_events
      do. It is found without reading any text.
