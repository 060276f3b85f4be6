models:
  - name: tenants
    description: >
      One row per customer organisation, with the usage, spend and outcomes of its sessions. Calls
      that have no session are only in calls and cost_daily.
    columns:
      - name: customer_org_id
        data_type: string
        description: '{{ doc("customer_org_id") }}'
      - name: first_session_at
        data_type: timestamp
        description: '{{ doc("first_session_at") }}'
      - name: last_session_at
        data_type: timestamp
        description: '{{ doc("last_session_at") }}'
      - name: user_count
        data_type: bigint
        description: People who have had a session.
      - name: cost_per_user_usd
        data_type: double
        description: >
          `cost_usd` over `user_count`. Null if the cost is unknown, or no session named a person.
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
