models:
  - name: errors
    description: One row per event with Is Error true or Tool Success false.
    columns:
      - name: session_id
        data_type: string
        description: '{{ doc("session_id") }}'
      - name: event_number
        data_type: int
        description: '{{ doc("event_number") }}'
      - name: turn_number
        data_type: int
        description: '{{ doc("turn_number") }}'
      - name: event_date
        data_type: date
        description: '{{ doc("event_date") }}'
      - name: occurred_at
        data_type: timestamp
        description: '{{ doc("occurred_at") }}'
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
      - name: git_sha
        data_type: string
        description: '{{ doc("git_sha") }}'
      - name: context
        data_type: map(string, string)
        description: '{{ doc("context") }}'
      - name: step_kind
        data_type: string
        description: >
          The kind of event that failed, such as ai_response, tool_call, embedding or span.
      - name: step_name
        data_type: string
        description: '{{ doc("step_name") }}'
      - name: provider
        data_type: string
        description: '{{ doc("provider") }}'
      - name: model_name
        data_type: string
        description: '{{ doc("model_name") }}'
      - name: tool_name
        data_type: string
        description: '{{ doc("tool_name") }}'
      - name: error_type
        data_type: string
        description: '{{ doc("error_type") }}'
      - name: error_source
        data_type: string
        description: >
          Where it failed: provider, tool, framework or user. Null if not sent.
      - name: error_message
        data_type: string
        description: The text of the failure. Null if not sent.
        config: {meta: {free_text: true}}
