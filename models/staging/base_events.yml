# The properties that SDKs send. Those that only a server writes are listed in stg_events.yml.
#
# A column with a `property` is parsed into its data_type, and shown by the staging views of its
# `events` (by all of them, if it names none). Numbers may not be negative unless they are `signed`.
# Compressing random ids is slow, so as many stay `uncompressed` as the file's size target allows.
models:
  - name: base_events
    description: >
      One row per landed event line, parsed into typed columns, with duplicates and unusable lines
      still in. A value that does not fit its type is null here and counted in invalid_values.
    columns:
      - name: _line_id
        data_type: bigint
        description: The line of raw_lines. Negative for an event made from OpenTelemetry spans.
      - name: _load_id
        data_type: int
        description: The load that brought the line.
      - name: _otel_trace_id
        data_type: string
        description: The trace, for an event made from OpenTelemetry spans.
      - name: _content_id
        data_type: string
        description: A digest of the whole event, only where it has no insert id and no uuid.
      - name: _content_hash
        data_type: ubigint
        description: Decides, whatever their order, between copies of an event that disagree.
      - name: _invalid_properties
        data_type: string
        description: The properties whose values did not fit their types, joined by semicolons. Null if none.
      - name: _server_values
        data_type: string[]
        description: >
          For an event that a server wrote, the texts of the properties in stg_events.yml, in order.
          Most exports have no such event, and a column costs time to write even where it is empty.
      - name: reject_reason
        data_type: string
        description: Why the line is not an event. Null if it is one.
      - name: event_type
        data_type: string
        description: The event's name, as sent.
      - name: event_kind
        data_type: string
        description: >
          user_message, ai_response, tool_call, embedding, span, session_end, session_enrichment,
          score, session_record, evaluator_result, other_agent or product.
      - name: occurred_at
        data_type: timestamp
        description: >
          When the event was reported, in UTC, which is normally when its step ended.
          Without a time of its own, when it was uploaded, else when it was first loaded.
      - name: has_own_time
        data_type: boolean
        description: The event carried a time that could be read.
      - name: user_id
        data_type: string
        description: The signed-in user. Null for an anonymous event.
      - name: device_id
        data_type: string
        description: The device.
      - name: insert_id
        data_type: string
        description: The sender's key for the event.
        config: {meta: {compression: uncompressed}}
      - name: uuid
        data_type: string
        description: Amplitude's key for the event.
      - name: has_content
        data_type: boolean
        description: The event holds message text or a payload.
      - name: properties_json
        data_type: string
        description: All the properties of a product event or an unknown agent event, as JSON.

      # Any agent event
      - name: session_id
        data_type: string
        description: The agent session, which is unrelated to Amplitude's visit id. For a score on a session, its target.
        config: {meta: {property: "[Agent] Session ID"}}
      - name: trace_id
        data_type: string
        description: The trace as sent. It may cover one turn or a whole session.
        config: {meta: {property: "[Agent] Trace ID"}}
      - name: turn_id
        data_type: bigint
        description: The sender's event counter. It is not a turn number, and can repeat or restart.
        config: {meta: {property: "[Agent] Turn ID"}}
      - name: agent_id
        data_type: string
        description: The agent that handled the step.
        config: {meta: {property: "[Agent] Agent ID"}}
      - name: parent_agent_id
        data_type: string
        description: The agent that handed this one the work.
        config: {meta: {property: "[Agent] Parent Agent ID"}}
      - name: agent_version
        data_type: string
        description: The release of the agent's code.
        config: {meta: {property: "[Agent] Agent Version"}}
      - name: agent_description
        data_type: string
        description: What the agent is for.
        config: {meta: {property: "[Agent] Agent Description"}}
      - name: customer_org_id
        data_type: string
        description: The tenant.
        config: {meta: {property: "[Agent] Customer Org ID"}}
      - name: environment
        data_type: string
        description: Such as production or staging.
        config: {meta: {property: "[Agent] Env"}}
      - name: context_json
        data_type: string
        description: The customer's own dimensions, as a JSON object.
        config: {meta: {property: "[Agent] Context"}}
      - name: message_source
        data_type: string
        description: user when a person typed it, agent when it was delegated.
        config: {meta: {property: "[Agent] Message Source", lower_case: true}}
      - name: locale
        data_type: string
        description: The user's language and region, such as en-US.
        config: {meta: {property: "[Agent] Locale"}}
      - name: tags
        data_type: string[]
        description: Free-form labels.
        config: {meta: {property: "[Agent] Tags"}}
      - name: component_type
        data_type: string
        description: The component that sent the event. Often absent, so go by event_kind.
        config: {meta: {property: "[Agent] Component Type"}}
      - name: span_kind
        data_type: string
        description: "How an OpenTelemetry span is routed: tool, llm, agent or span."
        config: {meta: {property: "[Agent] Span Kind", lower_case: true}}
      - name: content_mode
        data_type: string
        description: The privacy mode. Only the Python SDK names it.
        config: {meta: {property: "[Agent] Content Mode", lower_case: true}}
      - name: sdk_version
        data_type: string
        description: The release of the SDK that sent the event.
        config: {meta: {property: "[Agent] SDK Version"}}
      - name: runtime
        data_type: string
        description: node or python.
        config: {meta: {property: "[Agent] Runtime"}}
      - name: git_sha
        data_type: string
        description: The deployed commit.
        config: {meta: {property: "[Agent] Git SHA"}}
      - name: git_ref
        data_type: string
        description: The deployed branch or tag.
        config: {meta: {property: "[Agent] Git Ref"}}
      - name: git_repo
        data_type: string
        description: The deployed repository.
        config: {meta: {property: "[Agent] Git Repo"}}
      - name: session_replay_id
        data_type: string
        description: The link to a session replay, as device/visit.
        config: {meta: {property: "[Amplitude] Session Replay ID"}}

      # Messages
      - name: message_id
        data_type: string
        description: The message's id, which scores and tool calls point at.
        config: {meta: {property: "[Agent] Message ID", events: [user_message, ai_response, span], compression: uncompressed}}
      - name: message_text
        data_type: string
        description: What was said, with older events' chunks joined. Null if empty or withheld.
        config: {meta: {property: "$llm_message", events: [user_message, ai_response]}}
      - name: message_labels
        data_type: string
        description: The customer's labels, as a JSON array of key, value and confidence.
        config: {meta: {property: "[Agent] Message Labels", events: [user_message, ai_response]}}
      - name: is_regeneration
        data_type: boolean
        description: The user asked for the last answer again.
        config: {meta: {property: "[Agent] Is Regeneration", events: [user_message], absent_is_false: true}}
      - name: is_edit
        data_type: boolean
        description: The user changed an earlier message and sent it again.
        config: {meta: {property: "[Agent] Is Edit", events: [user_message], absent_is_false: true}}
      - name: edited_message_id
        data_type: string
        description: The message that was changed.
        config: {meta: {property: "[Agent] Edited Message ID", events: [user_message]}}
      - name: has_attachments
        data_type: boolean
        description: Files came with the message.
        config: {meta: {property: "[Agent] Has Attachments", events: [user_message, ai_response]}}
      - name: attachment_types
        data_type: string[]
        description: The kinds of file attached.
        config: {meta: {property: "[Agent] Attachment Types", events: [user_message, ai_response]}}
      - name: attachment_count
        data_type: bigint
        description: How many files were attached.
        config: {meta: {property: "[Agent] Attachment Count", events: [user_message, ai_response]}}
      - name: total_attachment_size_bytes
        data_type: bigint
        description: The size of all the attached files.
        config: {meta: {property: "[Agent] Total Attachment Size Bytes", events: [user_message, ai_response]}}
      - name: attachments
        data_type: string
        description: Each file's type, name and size, as a JSON array.
        config: {meta: {property: "[Agent] Attachments", events: [user_message, ai_response]}}

      # Steps
      - name: span_id
        data_type: string
        description: The step's id.
        config: {meta: {property: "[Agent] Span ID", events: [user_message, ai_response, tool_call, embedding, span]}}
      - name: parent_span_id
        data_type: string
        description: The step that encloses this one. It may match nothing.
        config: {meta: {property: "[Agent] Parent Span ID", events: [user_message, ai_response, tool_call, embedding, span]}}
      - name: latency_ms
        data_type: double
        description: How long the step took. 0 means that it was not measured.
        config: {meta: {property: "[Agent] Latency Ms", events: [ai_response, tool_call, embedding, span]}}
      - name: is_error
        data_type: boolean
        description: The step failed. has_failed also takes in Tool Success.
        config: {meta: {property: "[Agent] Is Error", events: [ai_response, tool_call, embedding, span]}}
      - name: error_message
        data_type: string
        description: The text of the failure.
        config: {meta: {property: "[Agent] Error Message", events: [ai_response, tool_call, embedding, span]}}
      - name: error_type
        data_type: string
        description: The class of the failure.
        config: {meta: {property: "[Agent] Error Type", events: [ai_response, tool_call, embedding, span]}}
      - name: error_source
        data_type: string
        description: "Where it failed: provider, tool, framework or user."
        config: {meta: {property: "[Agent] Error Source", events: [ai_response, tool_call, embedding, span]}}

      # Model calls
      - name: model_name
        data_type: string
        description: The model, as the sender spelled it.
        config: {meta: {property: "[Agent] Model Name", events: [ai_response, embedding, span]}}
      - name: provider
        data_type: string
        description: The model's vendor or host.
        config: {meta: {property: "[Agent] Provider", events: [ai_response, embedding, span]}}
      - name: model_tier
        data_type: string
        description: fast, standard or reasoning.
        config: {meta: {property: "[Agent] Model Tier", events: [ai_response]}}
      - name: input_tokens
        data_type: bigint
        description: Prompt tokens, cached ones included.
        config: {meta: {property: "[Agent] Input Tokens", events: [ai_response, embedding]}}
      - name: output_tokens
        data_type: bigint
        description: Generated tokens, reasoning included.
        config: {meta: {property: "[Agent] Output Tokens", events: [ai_response]}}
      - name: total_tokens
        data_type: bigint
        description: Input plus output, as sent. Often absent.
        config: {meta: {property: "[Agent] Total Tokens", events: [ai_response]}}
      - name: reasoning_tokens
        data_type: bigint
        description: The part of the output spent on thinking.
        config: {meta: {property: "[Agent] Reasoning Tokens", events: [ai_response]}}
      - name: cache_read_tokens
        data_type: bigint
        description: The part of the input read from the prompt cache.
        config: {meta: {property: "[Agent] Cache Read Tokens", events: [ai_response]}}
      - name: cache_creation_tokens
        data_type: bigint
        description: The part of the input written to the prompt cache.
        config: {meta: {property: "[Agent] Cache Creation Tokens", events: [ai_response]}}
      - name: cost_usd
        data_type: double
        description: The cost that the sender reported.
        config: {meta: {property: "[Agent] Cost USD", events: [ai_response, tool_call, embedding, span]}}
      - name: ttfb_ms
        data_type: double
        description: The wait for the first streamed token.
        config: {meta: {property: "[Agent] TTFB Ms", events: [ai_response]}}
      - name: finish_reason
        data_type: string
        description: Why generation stopped, such as stop, tool_use or length.
        config: {meta: {property: "[Agent] Finish Reason", events: [ai_response], lower_case: true}}
      - name: is_streaming
        data_type: boolean
        description: The answer was streamed.
        config: {meta: {property: "[Agent] Is Streaming", events: [ai_response]}}
      - name: was_cached
        data_type: boolean
        description: The whole answer came from a response cache.
        config: {meta: {property: "[Agent] Was Cached", events: [ai_response], absent_is_false: true}}
      - name: was_copied
        data_type: boolean
        description: The user copied the answer.
        config: {meta: {property: "[Agent] Was Copied", events: [ai_response], absent_is_false: true}}
      - name: has_reasoning
        data_type: boolean
        description: The model thought before it answered.
        config: {meta: {property: "[Agent] Has Reasoning", events: [ai_response]}}
      - name: reasoning_content
        data_type: string
        description: The text of that thinking.
        config: {meta: {property: "[Agent] Reasoning Content", events: [ai_response]}}
      - name: system_prompt
        data_type: string
        description: The system prompt, which may be sent only once.
        config: {meta: {property: "[Agent] System Prompt", events: [ai_response]}}
      - name: system_prompt_length
        data_type: bigint
        description: Characters in the system prompt.
        config: {meta: {property: "[Agent] System Prompt Length", events: [ai_response]}}
      - name: prompt_id
        data_type: string
        description: The prompt template or its version.
        config: {meta: {property: "[Agent] Prompt ID", events: [ai_response]}}
      - name: tool_calls
        data_type: string
        description: The calls that the model asked for, as a JSON array.
        config: {meta: {property: "[Agent] Tool Calls", events: [ai_response]}}
      - name: tool_definitions
        data_type: string
        description: The tools on offer, as a JSON array. It may be sent only once.
        config: {meta: {property: "[Agent] Tool Definitions", events: [ai_response]}}
      - name: tool_definitions_count
        data_type: bigint
        description: How many tools were on offer.
        config: {meta: {property: "[Agent] Tool Definitions Count", events: [ai_response]}}
      - name: tool_definitions_hash
        data_type: string
        description: A fingerprint of the tools on offer.
        config: {meta: {property: "[Agent] Tool Definitions Hash", events: [ai_response]}}
      - name: temperature
        data_type: double
        description: The sampling temperature asked for.
        config: {meta: {property: "[Agent] Temperature", events: [ai_response]}}
      - name: top_p
        data_type: double
        description: The nucleus sampling value asked for.
        config: {meta: {property: "[Agent] Top P", events: [ai_response]}}
      - name: max_output_tokens
        data_type: bigint
        description: The output limit asked for.
        config: {meta: {property: "[Agent] Max Output Tokens", events: [ai_response]}}
      - name: embedding_dimensions
        data_type: bigint
        description: The length of the vector.
        config: {meta: {property: "[Agent] Embedding Dimensions", events: [embedding]}}

      # Tool calls and spans
      - name: invocation_id
        data_type: string
        description: The id of this run of the tool.
        config: {meta: {property: "[Agent] Invocation ID", events: [tool_call]}}
      - name: tool_name
        data_type: string
        description: The tool that ran.
        config: {meta: {property: "[Agent] Tool Name", events: [tool_call]}}
      - name: tool_success
        data_type: boolean
        description: The tool finished without failing.
        config: {meta: {property: "[Agent] Tool Success", events: [tool_call]}}
      - name: tool_type
        data_type: string
        description: python, mcp, flow (a sub-agent) or unknown.
        config: {meta: {property: "[Agent] Tool Type", events: [tool_call]}}
      - name: tool_owner
        data_type: string
        description: amplitude or customer.
        config: {meta: {property: "[Agent] Tool Owner", events: [tool_call]}}
      - name: tool_input
        data_type: string
        description: The arguments, usually JSON.
        config: {meta: {property: "[Agent] Tool Input", events: [tool_call]}}
      - name: tool_input_schema
        data_type: string
        description: The JSON Schema of the arguments.
        config: {meta: {property: "[Agent] Tool Input Schema", events: [tool_call]}}
      - name: tool_output
        data_type: string
        description: The result, usually JSON.
        config: {meta: {property: "[Agent] Tool Output", events: [tool_call]}}
      - name: parent_message_id
        data_type: string
        description: The user message that led to the call.
        config: {meta: {property: "[Agent] Parent Message ID", events: [tool_call]}}
      - name: span_name
        data_type: string
        description: The step's name, such as rerank.
        config: {meta: {property: "[Agent] Span Name", events: [span]}}
      - name: input_state
        data_type: string
        description: What the step was given, as JSON.
        config: {meta: {property: "[Agent] Input State", events: [span]}}
      - name: output_state
        data_type: string
        description: What the step returned, as JSON.
        config: {meta: {property: "[Agent] Output State", events: [span]}}

      # Ends of sessions, and scores
      - name: abandonment_turn
        data_type: bigint
        description: The Turn ID of the last answered message before the user left.
        config: {meta: {property: "[Agent] Abandonment Turn", events: [session_end]}}
      - name: session_idle_timeout_minutes
        data_type: double
        description: Quiet minutes before the session closes. -1 means 90 days.
        config: {meta: {property: "[Agent] Session Idle Timeout Minutes", events: [user_message, ai_response, session_end], signed: true}}
      - name: enrichments
        data_type: string
        description: The customer's own outcome, scores, flags and labels, as a JSON object.
        config: {meta: {property: "[Agent] Enrichments", events: [session_end, session_enrichment]}}
      - name: score_name
        data_type: string
        description: What was rated, such as user-feedback.
        config: {meta: {property: "[Agent] Score Name", events: [score]}}
      - name: score_value
        data_type: double
        description: The rating, on a scale that depends on its name.
        config: {meta: {property: "[Agent] Score Value", events: [score, evaluator_result], signed: true}}
      - name: target_id
        data_type: string
        description: The message or session that was rated.
        config: {meta: {property: "[Agent] Target ID", events: [score, evaluator_result]}}
      - name: target_type
        data_type: string
        description: message or session.
        config: {meta: {property: "[Agent] Target Type", events: [score, evaluator_result], lower_case: true}}
      - name: evaluation_source
        data_type: string
        description: "Who judged: user, reviewer or ai."
        config: {meta: {property: "[Agent] Evaluation Source", events: [score, session_record, evaluator_result], lower_case: true}}
      - name: comment
        data_type: string
        description: The rater's remark.
        config: {meta: {property: "[Agent] Comment", events: [score, evaluator_result]}}
