with

events as (

    select * from {{ ref('int_session_events') }}
    where turn_number is not null

),

calls as (

    select * from {{ ref('int_calls') }}

),

sessions as (

    select * from {{ ref('int_sessions') }}

),

ordered as (

    select
        *,
        max(case when starts_turn or is_answer then occurred_at end) over (
            partition by session_id order by event_number rows between unbounded preceding and 1 preceding
        ) as last_message_at
    from events

),

-- A turn can also hold a greeting sent before its question, or a span that wraps the whole session.
-- The person waits only for steps that lead to an answer to the question, and a span around those.
marked as (

    select
        *,
        min(case when is_answer then event_number end) over (
            partition by session_id, turn_number order by event_number desc rows unbounded preceding
        ) > min(case when starts_turn then event_number end) over in_turn as is_awaited,
        event_kind = 'span'
        and trace_id = min(case when starts_turn then trace_id end) over in_turn
        and coalesce(started_at > min(case when starts_turn then last_message_at end) over in_turn, true)
            as is_span_of_turn
    from ordered
    window in_turn as (partition by session_id, turn_number)

),

turns as (

    select
        session_id,
        turn_number,
        min(trace_id) filter (where starts_turn) as trace_id,
        min(agent_id) filter (where starts_turn) as agent_id,
        min(occurred_at) filter (where starts_turn) as asked_at,
        -- A wrapper may report the question only when the answer is in, so steps can start earlier.
        min(started_at) filter (where starts_turn or is_span_of_turn or (is_step and is_awaited))
            as started_at,
        max(occurred_at) filter (where is_answer and is_awaited) as answered_at,
        bool_or(is_regeneration) as is_regeneration,
        bool_or(is_edit) as is_edit,
        {{ step_counts() }}
    from marked
    group by session_id, turn_number

),

usage as (

    select
        session_id,
        turn_number,
        {{ usage_totals() }}
    from calls
    group by session_id, turn_number

)

select
    turns.session_id,
    turns.turn_number,
    turns.trace_id,
    sessions.user_id,
    turns.agent_id,
    sessions.agent_version,
    sessions.customer_org_id,
    sessions.environment,
    sessions.context,
    {{ reporting_date('turns.asked_at') }} as turn_date,
    turns.asked_at,
    turns.answered_at,
    {{ epoch_ms('turns.answered_at') }} - {{ epoch_ms('turns.started_at') }} as wait_ms,
    turns.answered_at is not null as is_answered,
    turns.turn_number = sessions.turn_count as is_last_turn,
    turns.is_regeneration,
    turns.is_edit,
    turns.ai_response_count,
    turns.tool_call_count,
    turns.technical_error_count,
    usage.input_tokens,
    usage.output_tokens,
    usage.total_tokens,
    usage.reported_cost_usd,
    usage.cost_usd,
    coalesce(usage.unpriced_call_count, 0) as unpriced_call_count
from turns
inner join sessions on turns.session_id = sessions.session_id
left join usage on turns.session_id = usage.session_id and turns.turn_number = usage.turn_number
