with

sessions as (

    select * from {{ ref('int_sessions') }}

),

as_of as (

    select * from {{ ref('int_as_of') }}

),

states as (

    select
        sessions.session_id,
        sessions.closes_at,
        case
            when sessions.has_ended then 'explicit_close'
            when sessions.closes_at <= as_of.closed_through then 'timeout'
        end as close_reason
    from sessions
    cross join as_of

)

select
    session_id,
    close_reason is not null as is_closed,
    case when close_reason is not null then closes_at end as closed_at,
    close_reason
from states
