models:
  - name: transcripts
    description: >
      One row per message or tool payload, in the order of session_id, event_number and role.
    columns:
      - name: session_id
        data_type: string
        description: '{{ doc("session_id") }}'
      - name: event_number
        data_type: int
        description: '{{ doc("event_number") }}'
      - name: role
        data_type: string
        description: user, agent (a delegated instruction), assistant, tool_input or tool_output.
      - name: turn_number
        data_type: int
        description: '{{ doc("turn_number") }}'
      - name: occurred_at
        data_type: timestamp
        description: '{{ doc("occurred_at") }}'
      - name: agent_id
        data_type: string
        description: '{{ doc("agent_id") }}'
      - name: message_id
        data_type: string
        description: The Message ID, or a tool call's Invocation ID. Null if not sent.
      - name: tool_name
        data_type: string
        description: '{{ doc("tool_name") }}'
      - name: is_error
        data_type: boolean
        description: '{{ doc("is_error") }}'
      - name: text
        data_type: string
        description: What was said or passed. Null for a message that was empty or withheld.
        config: {meta: {free_text: true}}
