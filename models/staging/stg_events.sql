with

lines as (

    select * from {{ ref('base_events') }}

),

duplicates as (

    select * from {{ ref('base_duplicates') }}

),

events as (

    select
        lines.*,
        {{ server_columns('lines._server_values') }},
        coalesce(
            lines.event_kind = 'ai_response'
            and lines.latency_ms = 0
            and lines.finish_reason = 'tool_use'
            and lines.cost_usd > 0,
            false
        ) as is_cost_top_up,
        coalesce(lines.input_tokens + lines.output_tokens, lines.input_tokens, lines.output_tokens)
            as billed_tokens,
        coalesce(lines.is_error or not lines.tool_success, false) as has_failed,
        -- Node marks a child agent's messages as the user's, so the source alone will not do.
        coalesce(lines.message_source = 'agent', false) or lines.parent_agent_id is not null
            as is_delegated,
        coalesce(lines.finish_reason in ('tool_use', 'tool_calls', 'tool_call', 'function_call'), false)
            as asks_for_tool
    from lines
    left join duplicates on lines._line_id = duplicates.dropped_line_id
    where lines.reject_reason is null and duplicates.dropped_line_id is null

)

select
    {{ all_except('events', [
        'reject_reason', '_content_hash', '_server_values', 'session_id', 'latency_ms', 'ttfb_ms',
        'tool_name', 'evaluator_name', 'evaluator_output_type', 'primary_label',
    ]) }},
    coalesce(session_id, case when target_type = 'session' then target_id end) as session_id,
    -- A time of 0 was not measured.
    nullif(latency_ms, 0) as latency_ms,
    nullif(ttfb_ms, 0) as ttfb_ms,
    coalesce(total_tokens, billed_tokens) as counted_tokens,
    coalesce(tool_name, case when event_kind = 'tool_call' then span_name end) as tool_name,
    case
        when event_kind = 'span' then span_name
        when event_kind = 'tool_call' then coalesce(tool_name, span_name)
        else model_name
    end as step_name,

    -- The older forms of an evaluator's result have their own names for these.
    case
        when event_kind = 'evaluator_result'
            then coalesce(
                evaluator_name, topic, score_name, case when cluster_label is not null then 'cluster' end
            )
    end as evaluator_name,
    case
        when event_kind <> 'evaluator_result' then null
        when evaluator_output_type is not null then evaluator_output_type
        when binary_label is not null then 'binary'
        when score_value is not null and topic is null then 'score'
        else 'classification'
    end as evaluator_output_type,
    coalesce(primary_label, cluster_label) as primary_label,

    case event_kind
        when 'user_message' then 1
        when 'tool_call' then 2
        when 'ai_response' then 3
        else 4
    end as event_rank,
    event_kind not in ('product', 'session_record', 'evaluator_result') as is_sdk_event,
    event_kind in ('ai_response', 'tool_call', 'embedding', 'span') and not is_cost_top_up as is_step,
    event_kind = 'ai_response' and not is_cost_top_up as is_response,
    event_kind = 'ai_response' and not (is_cost_top_up or has_failed or is_delegated or asks_for_tool)
        as is_answer
from events
