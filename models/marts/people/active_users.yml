models:
  - name: active_users
    description: One row per day, week or month and agent that a person sent a message to in it.
    columns:
      - name: period
        data_type: string
        description: '{{ doc("period") }}'
      - name: period_date
        data_type: date
        description: The period's first date, in the reporting time zone.
      - name: agent_id
        data_type: string
        description: '{{ doc("agent_id") }}'
      - name: active_user_count
        data_type: bigint
        description: People who sent the agent a message. Do not add it up over periods or agents.
      - name: new_user_count
        data_type: bigint
        description: Those of them who had never done so before.
      - name: is_complete
        data_type: boolean
        description: Whether the events span the whole period.
