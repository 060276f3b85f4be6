models:
  - name: people
    description: >
      One row per person who has had an agent session, with their usage, spend and outcomes.
    columns:
      - name: person_id
        data_type: string
        description: '{{ doc("person_id") }}'
      - name: is_anonymous
        data_type: boolean
        description: Whether the person is known only as a device.
      - name: customer_org_id
        data_type: string
        description: The first tenant that the person's sessions named. Null if none did.
      - name: first_session_at
        data_type: timestamp
        description: '{{ doc("first_session_at") }}'
      - name: last_session_at
        data_type: timestamp
        description: '{{ doc("last_session_at") }}'
      - name: active_day_count
        data_type: bigint
        description: Days on which the person started a session.
      - name: agents_used
        data_type: string[]
        description: The root agents of the person's sessions, sorted.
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
