models:
  - name: spans
    description: >
      One row per step of a session (model call, tool call, embedding or span), keyed by session_id
      and event_number.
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
      - name: trace_id
        data_type: string
        description: '{{ doc("trace_id") }}'
      - name: span_id
        data_type: string
        description: The Span ID, else the Invocation ID or Message ID. Null if it had none of them.
      - name: parent_span_id
        data_type: string
        description: The enclosing span, as sent. It may match nothing. Null if not sent.
      - name: parent_event_number
        data_type: int
        description: The enclosing step. Null for a root, an orphan, and the first step of a cycle.
      - name: depth
        data_type: int
        description: 1 for a root, 2 for its children, and so on.
      - name: step_kind
        data_type: string
        description: '{{ doc("step_kind") }}'
      - name: step_name
        data_type: string
        description: '{{ doc("step_name") }}'
      - name: agent_id
        data_type: string
        description: '{{ doc("agent_id") }}'
      - name: parent_agent_id
        data_type: string
        description: '{{ doc("parent_agent_id") }}'
      - name: context
        data_type: map(string, string)
        description: '{{ doc("context") }}'
      - name: event_date
        data_type: date
        description: '{{ doc("event_date") }}'
      - name: started_at
        data_type: timestamp
        description: >
          When the step began, in UTC: its end less its latency.
      - name: ended_at
        data_type: timestamp
        description: When the step was reported, in UTC.
      - name: latency_ms
        data_type: double
        description: '{{ doc("latency_ms") }}'
      - name: own_ms
        data_type: double
        description: Its latency less the time in which any child ran. Null if it was not measured.
      - name: is_error
        data_type: boolean
        description: '{{ doc("is_error") }}'
      - name: error_type
        data_type: string
        description: '{{ doc("error_type") }}'
