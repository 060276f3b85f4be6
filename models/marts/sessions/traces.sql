with

events as (

    select * from {{ ref('int_session_events') }}

),

calls as (

    select * from {{ ref('int_calls') }}

),

sessions as (

    select * from {{ ref('int_sessions') }}

),

traces as (

    select
        session_id,
        trace_id,
        {{ first_known('agent_id') }} as agent_id,
        min(started_at) as started_at,
        coalesce(max(occurred_at) filter (where is_activity), max(occurred_at)) as ended_at,
        count(*) as event_count,
        count(*) filter (where starts_turn) as turn_count,
        {{ step_counts() }}
    from events
    group by session_id, trace_id

),

usage as (

    select
        session_id,
        trace_id,
        {{ usage_totals() }}
    from calls
    group by session_id, trace_id

)

select
    traces.session_id,
    traces.trace_id,
    sessions.user_id,
    traces.agent_id,
    sessions.agent_version,
    sessions.customer_org_id,
    sessions.environment,
    sessions.context,
    {{ reporting_date('traces.started_at') }} as trace_date,
    traces.started_at,
    traces.ended_at,
    {{ epoch_ms('traces.ended_at') }} - {{ epoch_ms('traces.started_at') }} as duration_ms,
    traces.event_count,
    traces.turn_count,
    traces.ai_response_count,
    traces.tool_call_count,
    traces.technical_error_count,
    usage.input_tokens,
    usage.output_tokens,
    usage.total_tokens,
    usage.reported_cost_usd,
    usage.cost_usd,
    coalesce(usage.unpriced_call_count, 0) as unpriced_call_count
from traces
inner join sessions on traces.session_id = sessions.session_id
left join usage on traces.session_id = usage.session_id and traces.trace_id = usage.trace_id
