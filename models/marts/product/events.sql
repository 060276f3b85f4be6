{#- Each kind of row has the dimensions and its own group of columns, and null in the others. -#}
{% set dimensions = [
    'person_id', 'user_id', 'device_id', 'session_id', 'agent_id', 'agent_version',
    'customer_org_id', 'environment', 'locale', 'git_sha', 'prompt_id', 'tags', 'context',
] %}
{% set of_sent = [
    'properties', 'trace_id', 'parent_agent_id', 'message_source', 'is_delegated',
    'is_regeneration', 'is_edit', 'has_attachments', 'is_answer', 'provider', 'model_name',
    'model_tier', 'finish_reason', 'was_cached', 'was_copied', 'input_tokens', 'output_tokens',
    'total_tokens', 'reported_cost_usd', 'latency_ms', 'ttfb_ms', 'is_error', 'error_type',
    'tool_name', 'tool_type', 'tool_success', 'span_name', 'score_name', 'score_value',
    'evaluation_source',
] %}
{% set of_records = [
    'turn_count', 'tool_call_count', 'agent_chain_depth', 'session_cost_usd', 'is_task_completed',
    'task_completeness', 'response_quality', 'has_user_friction', 'user_intent', 'session_safety',
    'has_negative_feedback', 'has_technical_failure', 'has_data_quality_issues',
] %}
{% set of_results = ['evaluator_name', 'origin', 'binary_label', 'primary_label', 'score'] %}

with

sent as (

    select
        {{ all_except('events', [
            'event_type', 'session_id', 'evaluation_source', 'is_error', 'total_tokens',
        ]) }},
        -- Spans that stand for these calls, and other spellings, take the usual name.
        case events.event_kind
            when 'user_message' then '[Agent] User Message'
            when 'tool_call' then '[Agent] Tool Call'
            when 'ai_response' then '[Agent] AI Response'
            else events.event_type
        end as event_type,
        coalesce(events.user_id, devices.user_id, events.device_id) as person_id,
        coalesce(events.session_id, scores.session_id) as session_id,
        scores.evaluation_source,
        {{ json_map('events.context_json') }} as context,
        {{ json_map('events.properties_json') }} as properties,
        events.counted_tokens as total_tokens,
        events.cost_usd as reported_cost_usd,
        events.has_failed as is_error
    from {{ ref('stg_events') }} as events
    left join {{ ref('int_device_users') }} as devices on events.device_id = devices.device_id
    left join {{ ref('int_scores') }} as scores on events._line_id = scores._line_id
    -- Imported records and results would double the ones below.
    where events.event_kind not in ('session_record', 'evaluator_result') and not events.is_cost_top_up

),

-- Dated by the session's last activity, so that what a person does next comes after its outcome.
sessions as {{ not_materialized() }} (

    select
        *,
        ended_at as occurred_at,
        root_agent_name as agent_id,
        cost_usd as session_cost_usd,
        5 as event_rank
    from {{ ref('session_records') }}
    where is_closed

),

records as (

    select
        *,
        '[Agent] Session Record' as event_type,
        'session_record' as event_kind
    from sessions

),

results as (

    select
        sessions.*,
        '[Agent] Evaluator Result' as event_type,
        'evaluator_result' as event_kind,
        results.evaluator_name,
        results.origin,
        results.binary_label,
        results.primary_label,
        results.score
    from {{ ref('evaluator_results') }} as results
    inner join sessions on results.session_id = sessions.session_id

)

{% for rows, own in [('sent', of_sent), ('records', of_records), ('results', of_results)] %}
    {{ 'union all' if not loop.first }}

    select
        event_type,
        event_kind,
        occurred_at,
        {{ reporting_date('occurred_at') }} as event_date,
        {% for column in dimensions + of_sent + of_records + of_results %}
            {{ column if column in dimensions + own else 'null as ' ~ column }},
        {% endfor %}
        event_rank
    from {{ rows }}
{% endfor %}
