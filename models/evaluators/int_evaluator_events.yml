models:
  - name: int_evaluator_events
    description: >
      One row per event of a session, open or closed, as evaluators read it: the columns of
      EVENT_SCHEMA in evaluators/batch.py, and invocation_id.
