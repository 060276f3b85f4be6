models:
  - name: version_comparisons
    description: >
      One row per root agent, version and metric, against the version before, over closed sessions.
      Git SHAs and Prompt IDs are compared as versions too.
    columns:
      - name: agent_id
        data_type: string
        description: '{{ doc("root_agent") }}'
      - name: dimension
        data_type: string
        description: 'What is compared: `agent_version`, `git_sha` or `prompt_id`.'
      - name: version
        data_type: string
        description: The later version.
      - name: previous_version
        data_type: string
        description: The version before it.
      - name: version_number
        data_type: int
        description: The later version's place in the agent's order of versions, from 2.
      - name: first_seen_at
        data_type: timestamp
        description: When the later version's first session started, in UTC.
      - name: metric_name
        data_type: string
        description: >
          `completion_rate`, `friction_rate`, `error_rate`, or `latency_ms` or `cost_usd` per
          session.
      - name: session_count
        data_type: bigint
        description: Sessions of the later version for which the metric is known.
      - name: previous_session_count
        data_type: bigint
        description: The same for the version before.
      - name: metric_value
        data_type: double
        description: The metric for the later version. Null if no session has it.
      - name: previous_metric_value
        data_type: double
        description: The metric for the version before. Null likewise.
      - name: difference
        data_type: double
        description: The later value minus the earlier. Null if either is.
      - name: difference_low
        data_type: double
        description: >
          The lower end of the difference's 95% interval. Null for a mean of under 5 sessions.
      - name: difference_high
        data_type: double
        description: The upper end of that interval. Null likewise.
      - name: verdict
        data_type: string
        description: >
          `better` or `worse` if the interval leaves out 0, else `unclear`. Null if there is no
          difference to judge.
