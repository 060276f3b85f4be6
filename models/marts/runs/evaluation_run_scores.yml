models:
  - name: evaluation_run_scores
    description: One row per run, session and metric.
    columns:
      - name: run_id
        data_type: int
        description: The run.
      - name: session_id
        data_type: string
        description: The session.
      - name: metric_name
        data_type: string
        description: As in evaluation_run_metrics.
      - name: score
        data_type: int
        description: 3, 2 or 1 for task completeness, and otherwise 1 or 0. Null if not judged.
      - name: is_successful
        data_type: boolean
        description: Whether the score is the metric's best. Null if not judged.
      - name: reason
        data_type: string
        description: Why it has that score, or none.
        config: {meta: {free_text: true}}
