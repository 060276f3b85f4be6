models:
  - name: task_costs_daily
    description: >
      One row per day on which sessions started and root agent, with what their outcomes cost.
    columns:
      - name: session_date
        data_type: date
        description: The date on which the sessions started, in the reporting time zone.
      - name: agent_id
        data_type: string
        description: '{{ doc("root_agent") }}'
      - name: session_count
        data_type: bigint
        description: '{{ doc("session_count") }}'
      - name: turn_count
        data_type: bigint
        description: '{{ doc("turn_count") }}'
      - name: total_tokens
        data_type: bigint
        description: '{{ doc("total_tokens") }}'
      - name: cost_usd
        data_type: double
        description: '{{ doc("cost_usd") }}'
      - name: unpriced_call_count
        data_type: bigint
        description: '{{ doc("unpriced_call_count") }}'
      - name: judged_count
        data_type: bigint
        description: '{{ doc("judged_count") }}'
      - name: completed_count
        data_type: bigint
        description: '{{ doc("completed_count") }}'
      - name: completion_rate
        data_type: double
        description: '{{ doc("completion_rate") }}'
      - name: friction_rate
        data_type: double
        description: '{{ doc("friction_rate") }}'
      - name: error_rate
        data_type: double
        description: '{{ doc("session_error_rate") }}'
      - name: judged_cost_usd
        data_type: double
        description: What the judged sessions cost, completed or not. Null if none has a known cost.
      - name: failed_cost_usd
        data_type: double
        description: >
          What the sessions that did not complete their task cost. Null where `judged_cost_usd` is.
      - name: priced_completed_count
        data_type: bigint
        description: Sessions that completed their task and have a known cost.
      - name: cost_per_completed_task_usd
        data_type: double
        description: '`judged_cost_usd` over `priced_completed_count`. Null if that is 0.'
