with

events as (

    select * from {{ ref('stg_events') }}

),

event_order as (

    select * from {{ ref('int_event_order') }}

)

select
    event_order.session_id,
    event_order.session_started_at,
    event_order.event_number,
    event_order.turn_number,
    event_order.starts_turn,
    coalesce(events.trace_id, event_order.session_id) as trace_id,
    -- Feedback can come hours after a session, and does not prolong it.
    events.event_kind not in ('score', 'session_enrichment') as is_activity,
    {{ from_epoch_ms(epoch_ms('events.occurred_at') ~ ' - coalesce(events.latency_ms, 0)') }}
        as started_at,
    {{ all_except('events', ['session_id', 'trace_id']) }}
from event_order
inner join events on event_order._line_id = events._line_id
