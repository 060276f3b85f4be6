models:
  - name: calls
    description: >
      One row per model, embedding or tool call, and per other step that reports a cost, with every
      dimension, so that filtered totals and percentiles are exact.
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
      - name: call_id
        data_type: string
        description: The Invocation ID, Message ID or Span ID. Null if it had none of them.
      - name: call_kind
        data_type: string
        description: >
          ai_response, embedding or tool_call; else the kind of event that reported a cost.
      - name: is_cost_top_up
        data_type: boolean
        description: >
          The row reports a run's untracked remainder. It adds tokens and cost, but is not a call to
          count.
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
      - name: parent_agent_id
        data_type: string
        description: '{{ doc("parent_agent_id") }}'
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
      - name: prompt_id
        data_type: string
        description: '{{ doc("prompt_id") }}'
      - name: context
        data_type: map(string, string)
        description: '{{ doc("context") }}'
      - name: provider
        data_type: string
        description: '{{ doc("provider") }}'
      - name: model_name
        data_type: string
        description: '{{ doc("model_name") }}'
      - name: priced_model
        data_type: string
        description: The name under which the model was priced. Null if no price was found.
      - name: model_tier
        data_type: string
        description: fast, standard or reasoning. Null if not sent.
      - name: tool_name
        data_type: string
        description: '{{ doc("tool_name") }}'
      - name: latency_ms
        data_type: double
        description: '{{ doc("latency_ms") }}'
      - name: ttfb_ms
        data_type: double
        description: The wait for the first token. Null if it was not measured.
      - name: is_error
        data_type: boolean
        description: '{{ doc("is_error") }}'
      - name: error_type
        data_type: string
        description: '{{ doc("error_type") }}'
      - name: finish_reason
        data_type: string
        description: Why generation stopped. Null if not sent.
      - name: was_cached
        data_type: boolean
        description: The whole answer came from a response cache.
      - name: input_tokens
        data_type: bigint
        description: '{{ doc("input_tokens") }}'
      - name: output_tokens
        data_type: bigint
        description: '{{ doc("output_tokens") }}'
      - name: total_tokens
        data_type: bigint
        description: '{{ doc("total_tokens") }}'
      - name: reasoning_tokens
        data_type: bigint
        description: '{{ doc("reasoning_tokens") }}'
      - name: cache_read_tokens
        data_type: bigint
        description: '{{ doc("cache_read_tokens") }}'
      - name: cache_creation_tokens
        data_type: bigint
        description: '{{ doc("cache_creation_tokens") }}'
      - name: reported_cost_usd
        data_type: double
        description: '{{ doc("reported_cost_usd") }}'
      - name: list_cost_usd
        data_type: double
        description: '{{ doc("list_cost_usd") }}'
      - name: cost_usd
        data_type: double
        description: '{{ doc("cost_usd") }}'
      - name: cost_source
        data_type: string
        description: >
          Where cost_usd is from: reported, list, or unpriced if unknown. Null for a call with
          nothing to bill.
      - name: cache_savings_usd
        data_type: double
        description: '{{ doc("cache_savings_usd") }}'
