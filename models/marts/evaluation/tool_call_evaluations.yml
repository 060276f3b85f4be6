models:
  - name: tool_call_evaluations
    description: >
      One row per tool call of a closed session. Null means that the check could not be made.
    columns:
      - name: session_id
        data_type: string
        description: The call's session.
      - name: event_number
        data_type: int
        description: The call's place in its session, as in transcripts.
      - name: invocation_id
        data_type: string
        description: The call's Invocation ID. Null if not sent.
      - name: tool_name
        data_type: string
        description: The tool that was called. Null if not sent.
      - name: tool_choice
        data_type: boolean
        description: Whether it was the right tool among those offered.
      - name: tool_choice_reason
        data_type: string
        description: Why tool_choice is false or null.
        config: {meta: {free_text: true}}
      - name: tool_calling
        data_type: boolean
        description: False if any of the three checks below is, true if all are, and otherwise null.
      - name: keys_complete
        data_type: boolean
        description: Whether every required parameter is there, and no unexpected one.
      - name: keys_reason
        data_type: string
        description: Why keys_complete is false or null.
        config: {meta: {free_text: true}}
      - name: values_correct
        data_type: boolean
        description: Whether the values follow from the conversation, tool results or schema.
      - name: values_reason
        data_type: string
        description: Why values_correct is false or null.
        config: {meta: {free_text: true}}
      - name: format_correct
        data_type: boolean
        description: Whether the arguments have the form that the tool's schema asks for.
      - name: format_reason
        data_type: string
        description: Why format_correct is false or null.
        config: {meta: {free_text: true}}
      - name: evaluator_version
        data_type: string
        description: Changes when the checks do.
      - name: _evaluated_at
        data_type: timestamp
        description: When the call was judged, in UTC.
