{{ config(materialized='by_session') }}
-- depends_on: {{ ref('int_session_changes') }}

with

placed as (

    select
        events._line_id,
        coalesce(events.session_id, scores.session_id) as session_id,
        coalesce(events.trace_id, '') as trace_id,
        events.occurred_at,
        case when events.has_own_time then events.occurred_at end as own_time,
        -- Turn ID orders the events that have no time. For the others it only breaks ties.
        case when not events.has_own_time then events.turn_id end as untimed_order,
        events.event_rank,
        events.turn_id,
        coalesce(
            events.message_id, events.invocation_id, events.span_id,
            events.insert_id, events.uuid, events._content_id
        ) as tie_break,
        events.event_kind = 'user_message' and not events.is_delegated as is_from_person,
        events.is_response,
        events.asks_for_tool
    from {{ ref('stg_events') }} as events
    left join {{ ref('int_score_sessions') }} as scores
        on events._line_id = scores._line_id and scores.is_best
    where events.is_sdk_event

),

messages as (

    select
        *,
        case
            when is_from_person then 'question'
            when is_response and asks_for_tool then 'tool request in ' || trace_id
            when is_response then 'answer'
        end as move
    from placed
    where session_id is not null and {{ changed_rows() }}

),

ordered as (

    select
        _line_id,
        session_id,
        trace_id,
        min(occurred_at) over (partition by session_id) as session_started_at,
        row_number() over in_order as event_number,
        is_from_person,
        coalesce({{ previous_known('move') }} over in_order, 'answer') as last_move
    from messages
    window in_order as (
        partition by session_id
        order by own_time nulls last, untimed_order nulls last, event_rank, turn_id nulls last, tie_break
    )

),

marked as (

    select
        _line_id,
        session_id,
        trace_id,
        session_started_at,
        event_number,
        -- In a tool loop, SDKs send the tool's result as a User Message of the same trace.
        is_from_person and last_move not in ('question', 'tool request in ' || trace_id)
            as starts_turn
    from ordered

),

counted as (

    select
        *,
        sum(cast(starts_turn as int)) over (
            partition by session_id order by event_number rows unbounded preceding
        ) as turns_so_far
    from marked

),

-- Wrappers report the question only when the model answers, after the steps that prepared it.
first_turns as (

    select
        session_id,
        trace_id,
        min(turns_so_far) as turn_number
    from counted
    where starts_turn
    group by session_id, trace_id

)

select
    counted._line_id,
    counted.session_id,
    counted.session_started_at,
    cast(counted.event_number as int) as event_number,
    cast(nullif(greatest(counted.turns_so_far, first_turns.turn_number), 0) as int) as turn_number,
    counted.starts_turn
from counted
left join first_turns
    on
        counted.session_id = first_turns.session_id
        and counted.trace_id = first_turns.trace_id
        and counted.trace_id <> ''
