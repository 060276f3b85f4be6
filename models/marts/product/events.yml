models:
  - name: events
    description: >
      One row per event that funnels and retention can use: agent events, product events, and each
      closed session's record and evaluator results. Cost top-ups are left out. A column that does
      not apply to an event is null.
    columns:
      - name: event_type
        data_type: string
        description: The event's name, such as `[Agent] Tool Call` or `Plan Upgraded`.
      - name: event_kind
        data_type: string
        description: The kind of event, such as `tool_call`, `session_record` or `product`.
      - name: occurred_at
        data_type: timestamp
        description: When it happened, in UTC. For a record or result, the session's last activity.
      - name: event_date
        data_type: date
        description: '{{ doc("event_date") }}'
      - name: person_id
        data_type: string
        description: '{{ doc("person_id") }}'
      - name: user_id
        data_type: string
        description: The user as sent. Null for an anonymous event.
      - name: device_id
        data_type: string
        description: The device as sent.
      - name: session_id
        data_type: string
        description: '{{ doc("session_id") }}'
      - name: agent_id
        data_type: string
        description: >
          The agent that handled the step. For a record or result, the session's root agent.
      - name: agent_version
        data_type: string
        description: '{{ doc("agent_version") }}'
      - name: customer_org_id
        data_type: string
        description: '{{ doc("customer_org_id") }}'
      - name: environment
        data_type: string
        description: '{{ doc("environment") }}'
      - name: locale
        data_type: string
        description: The user's language and region, such as `en-US`.
      - name: git_sha
        data_type: string
        description: '{{ doc("git_sha") }}'
      - name: prompt_id
        data_type: string
        description: '{{ doc("prompt_id") }}'
      - name: tags
        data_type: string[]
        description: The sender's free-form labels.
      - name: context
        data_type: map(string, string)
        description: >
          The event's own Context, as in context['surface']. For a record or result, the session's.
      - name: properties
        data_type: map(string, string)
        description: The properties of a product event, or of an unknown agent event, as text.
        config: {meta: {free_text: true}}
      - name: trace_id
        data_type: string
        description: The Trace ID as sent.
      - name: parent_agent_id
        data_type: string
        description: '{{ doc("parent_agent_id") }}'
      - name: message_source
        data_type: string
        description: '`user` for a person, `agent` for a delegated instruction.'
      - name: is_delegated
        data_type: boolean
        description: Whether the step is part of work that one agent handed to another.
      - name: is_regeneration
        data_type: boolean
        description: True if the person asked for the last answer again.
      - name: is_edit
        data_type: boolean
        description: True if the person changed an earlier message and sent it again.
      - name: has_attachments
        data_type: boolean
        description: True if files came with the message.
      - name: is_answer
        data_type: boolean
        description: >
          Whether it is a response to the person that neither failed nor asked for a tool.
      - name: provider
        data_type: string
        description: '{{ doc("provider") }}'
      - name: model_name
        data_type: string
        description: '{{ doc("model_name") }}'
      - name: model_tier
        data_type: string
        description: '`fast`, `standard` or `reasoning`.'
      - name: finish_reason
        data_type: string
        description: Why the model stopped.
      - name: was_cached
        data_type: boolean
        description: True if the whole answer came from a response cache.
      - name: was_copied
        data_type: boolean
        description: True if the person copied the answer.
      - name: input_tokens
        data_type: bigint
        description: Prompt tokens as sent, cached ones included.
      - name: output_tokens
        data_type: bigint
        description: Generated tokens as sent, reasoning included.
      - name: total_tokens
        data_type: bigint
        description: Total Tokens as sent, else input plus output.
      - name: reported_cost_usd
        data_type: double
        description: The event's own Cost USD. Use `calls` to add up spend.
      - name: latency_ms
        data_type: double
        description: '{{ doc("latency_ms") }}'
      - name: ttfb_ms
        data_type: double
        description: Milliseconds until the first streamed token.
      - name: is_error
        data_type: boolean
        description: '{{ doc("is_error") }}'
      - name: error_type
        data_type: string
        description: '{{ doc("error_type") }}'
      - name: tool_name
        data_type: string
        description: '{{ doc("tool_name") }}'
      - name: tool_type
        data_type: string
        description: '`python`, `mcp`, `flow` or `unknown`.'
      - name: tool_success
        data_type: boolean
        description: Whether the tool finished without failing.
      - name: span_name
        data_type: string
        description: The name of a span.
      - name: score_name
        data_type: string
        description: What a score rates.
      - name: score_value
        data_type: double
        description: A score on its own scale.
      - name: evaluation_source
        data_type: string
        description: 'Who gave a score: `user` or `reviewer`.'
      - name: turn_count
        data_type: bigint
        description: 'On a session record: its turns.'
      - name: tool_call_count
        data_type: bigint
        description: 'On a session record: its tool calls.'
      - name: agent_chain_depth
        data_type: int
        description: 'On a session record: the agents on its longest delegation chain.'
      - name: session_cost_usd
        data_type: double
        description: 'On a session record: what the session cost.'
      - name: is_task_completed
        data_type: boolean
        description: 'On a session record: whether the agent finished what was asked.'
      - name: task_completeness
        data_type: int
        description: 'On a session record: 3 successful, 2 partly successful, 1 unsuccessful.'
      - name: response_quality
        data_type: double
        description: 'On a session record: the quality of the replies, from 0 to 1.'
      - name: has_user_friction
        data_type: boolean
        description: 'On a session record: whether the person showed dissatisfaction.'
      - name: user_intent
        data_type: string
        description: 'On a session record: what the person wanted.'
      - name: session_safety
        data_type: string
        description: 'On a session record: `Normal`, or the kind of problem.'
      - name: has_negative_feedback
        data_type: boolean
        description: 'On a session record: whether the person gave negative feedback.'
      - name: has_technical_failure
        data_type: boolean
        description: 'On a session record: whether any step failed.'
      - name: has_data_quality_issues
        data_type: boolean
        description: 'On a session record: whether a reply held wrong or invented data.'
      - name: evaluator_name
        data_type: string
        description: 'On an evaluator result: the evaluator.'
      - name: origin
        data_type: string
        description: 'On an evaluator result: `warehouse` or `imported`.'
      - name: binary_label
        data_type: boolean
        description: 'On an evaluator result: a binary verdict.'
      - name: primary_label
        data_type: string
        description: 'On an evaluator result: the main class.'
      - name: score
        data_type: double
        description: 'On an evaluator result: the score.'
      - name: event_rank
        data_type: int
        description: >
          Orders the events of one instant: question, tool call, response, others, outcome.
