models:
  - name: turns
    description: >
      One row per session and turn: a person's message and all the work that followed it.
    columns:
      - name: session_id
        data_type: string
        description: '{{ doc("session_id") }}'
      - name: turn_number
        data_type: int
        description: '{{ doc("turn_number") }}'
      - name: trace_id
        data_type: string
        description: '{{ doc("trace_id") }}'
      - name: user_id
        data_type: string
        description: '{{ doc("user_id") }}'
      - name: agent_id
        data_type: string
        description: '{{ doc("agent_id") }}'
      - name: agent_version
        data_type: string
        description: '{{ doc("agent_version") }}'
      - name: customer_org_id
        data_type: string
        description: '{{ doc("customer_org_id") }}'
      - name: environment
        data_type: string
        description: '{{ doc("environment") }}'
      - name: context
        data_type: map(string, string)
        description: '{{ doc("context") }}'
      - name: turn_date
        data_type: date
        description: The day of the question, in the reporting time zone.
      - name: asked_at
        data_type: timestamp
        description: When the person's message was reported, in UTC.
      - name: answered_at
        data_type: timestamp
        description: >
          When the root agent's last answer to the question arrived, in UTC. Null if none did.
      - name: wait_ms
        data_type: bigint
        description: >
          Milliseconds from the question, or from the first step towards its answer if that began
          earlier, to the answer. Null if unanswered.
      - name: is_answered
        data_type: boolean
        description: A successful response to the question arrived.
      - name: is_last_turn
        data_type: boolean
        description: No turn follows in the session.
      - name: is_regeneration
        data_type: boolean
        description: The user asked for the last answer again.
      - name: is_edit
        data_type: boolean
        description: The user edited an earlier message.
      - name: ai_response_count
        data_type: bigint
        description: '{{ doc("ai_response_count") }}'
      - name: tool_call_count
        data_type: bigint
        description: '{{ doc("tool_call_count") }}'
      - name: technical_error_count
        data_type: bigint
        description: '{{ doc("technical_error_count") }}'
      - name: input_tokens
        data_type: bigint
        description: '{{ doc("input_tokens") }}'
      - name: output_tokens
        data_type: bigint
        description: '{{ doc("output_tokens") }}'
      - name: total_tokens
        data_type: bigint
        description: '{{ doc("total_tokens") }}'
      - name: reported_cost_usd
        data_type: double
        description: '{{ doc("reported_cost_usd") }}'
      - name: cost_usd
        data_type: double
        description: '{{ doc("cost_usd") }}'
      - name: unpriced_call_count
        data_type: bigint
        description: '{{ doc("unpriced_call_count") }}'
