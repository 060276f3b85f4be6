models:
  - name: evaluation_run_metrics
    description: One row per run and metric, with the share of successful records.
    columns:
      - name: run_id
        data_type: int
        description: The run.
      - name: metric_name
        data_type: string
        description: >
          task_completeness, tool_performance, tool_calling, keys_complete, values_correct,
          format_correct, or a metric that --metric added.
      - name: evaluator_name
        data_type: string
        description: >
          What judged it: an evaluator's name, `tool_calls` or `reference`.
      - name: evaluator_version
        data_type: string
        description: That evaluator's version. Null if it had nothing to judge.
      - name: successful_count
        data_type: bigint
        description: The records that succeeded.
      - name: judged_count
        data_type: bigint
        description: The records that have a score.
      - name: unjudged_count
        data_type: bigint
        description: The records that could not be judged. They are in no share.
      - name: successful_share
        data_type: double
        description: Successful over judged, from 0 to 1. Null if none was judged.
      - name: share_low
        data_type: double
        description: The lower end of the share's 95% Wilson interval. Null likewise.
      - name: share_high
        data_type: double
        description: The upper end of that interval. Null likewise.
      - name: label
        data_type: string
        description: Excellent, Good, Moderate or Poor, by the run's thresholds. Null likewise.
      - name: action
        data_type: string
        description: What the label recommends.
