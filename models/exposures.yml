exposures:
  - name: dashboard
    label: Dashboard
    type: dashboard
    description: The local dashboard that `agent-warehouse dashboard` opens.
    owner: {name: agent-warehouse}
    depends_on:
      - ref('active_users')
      - ref('calls')
      - ref('cost_changes_weekly')
      - ref('cost_daily')
      - ref('errors')
      - ref('evaluation_run_metrics')
      - ref('evaluation_run_scores')
      - ref('evaluation_runs')
      - ref('evaluator_agreement')
      - ref('evaluator_results')
      - ref('feedback_scores')
      - ref('funnel_segments')
      - ref('funnel_steps')
      - ref('funnel_users')
      - ref('invalid_values')
      - ref('load_audit')
      - ref('rejected_events')
      - ref('retention')
      - ref('retention_curves')
      - ref('session_records')
      - ref('spans')
      - ref('task_costs_daily')
      - ref('tool_call_evaluations')
      - ref('transcripts')
      - ref('turn_progress')
      - ref('version_comparisons')

  - name: explore_notebook
    label: Notebook
    type: notebook
    description: notebooks/explore.ipynb, which goes from spend to a single failing session.
    owner: {name: agent-warehouse}
    depends_on:
      - ref('cost_changes_weekly')
      - ref('cost_daily')
      - ref('evaluator_results')
      - ref('session_records')
      - ref('spans')
      - ref('transcripts')
