-- The events of the people in $users, and the sessions and devices that nobody else used.

with

events as not materialized (

    select
        _line_id,
        occurred_at,
        event_kind,
        user_id,
        device_id,
        message_id,
        target_id,
        coalesce(session_id, case when target_type = 'session' then target_id end) as session_id,
        -- These are about a session. Whoever sends one does not thereby own the session.
        event_kind in ('score', 'session_record', 'evaluator_result') as is_verdict
    from main_staging.base_events
    where
        reject_reason is null
        -- Repeated lines must go too, but not the events of a trace that was mapped again since.
        and (_line_id > 0 or _line_id not in (select dropped_line_id from main_staging.base_duplicates))

),

their_devices as (

    select device_id from events
    where list_contains($users, user_id)

),

their_sessions as (

    select session_id from events
    where list_contains($users, user_id) or device_id in (select * from their_devices)

),

nearby as (

    select
        *,
        case when not is_verdict then user_id end as speaker
    from events
    where
        list_contains($users, user_id)
        or device_id in (select * from their_devices)
        or session_id in (select * from their_sessions)

),

-- An event with no user id is the last signed-in user's, or else the next one's: in its session
-- if anyone signed in there, and otherwise on its device.
attributed as (

    select
        *,
        coalesce(
            user_id,
            case when session_id is not null then coalesce(
                last_value(speaker ignore nulls) over earlier_in_session,
                last_value(speaker ignore nulls) over later_in_session
            ) end,
            case when device_id is not null then coalesce(
                last_value(user_id ignore nulls) over earlier_on_device,
                last_value(user_id ignore nulls) over later_on_device
            ) end
        ) as person
    from nearby
    window
        earlier_in_session as (partition by session_id order by occurred_at, _line_id),
        later_in_session as (partition by session_id order by occurred_at desc, _line_id desc),
        earlier_on_device as (partition by device_id order by occurred_at, _line_id),
        later_on_device as (partition by device_id order by occurred_at desc, _line_id desc)

),

own_sessions as (

    select session_id
    from attributed
    where session_id is not null and not is_verdict
    group by session_id
    having bool_and(list_contains($users, person))

),

own_devices as (

    select device_id
    from attributed
    where device_id in (select * from their_devices)
    group by device_id
    having bool_and(list_contains($users, person))

),

own_events as (

    select _line_id, message_id, session_id, is_verdict
    from attributed
    where list_contains($users, person) or session_id in (select * from own_sessions)

)

select
    _line_id,
    session_id,
    case when session_id in (select * from own_sessions) then session_id end as own_session_id,
    case when device_id in (select * from own_devices) then device_id end as own_device_id
from events
where
    _line_id in (select _line_id from own_events)
    -- Senders that count their own message ids repeat them in other sessions.
    or (
        is_verdict
        and target_id in (select message_id from own_events)
        and (session_id is null or session_id in (select session_id from own_events))
    )
    -- A judge's rationale may quote anyone who spoke.
    or (
        event_kind in ('session_record', 'evaluator_result')
        and session_id in (select session_id from own_events where not is_verdict)
    )
