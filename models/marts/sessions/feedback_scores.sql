with

scores as (

    select * from {{ ref('int_scores') }}

),

events as (

    select * from {{ ref('stg_scores') }}

),

session_events as (

    select * from {{ ref('int_session_events') }}

),

sessions as (

    select * from {{ ref('int_sessions') }}

),

messages as (

    select
        session_id,
        message_id,
        min(event_number) as event_number,
        min(turn_number) as turn_number
    from session_events
    where message_id in (select events.target_id from events)
    group by session_id, message_id

)

select
    scores.session_id,
    scores.event_number,
    coalesce(events.user_id, sessions.user_id) as user_id,
    coalesce(events.agent_id, sessions.root_agent_name) as agent_id,
    sessions.agent_version,
    sessions.customer_org_id,
    sessions.environment,
    sessions.context,
    {{ reporting_date('events.occurred_at') }} as event_date,
    events.occurred_at,
    events.score_name,
    events.score_value,
    scores.score_fraction,
    scores.is_negative,
    scores.evaluation_source,
    events.target_type,
    events.target_id,
    messages.event_number as target_event_number,
    messages.turn_number as target_turn_number,
    events.comment
from scores
inner join events on scores._line_id = events._line_id
left join sessions on scores.session_id = sessions.session_id
left join messages
    on scores.session_id = messages.session_id and events.target_id = messages.message_id
