with

endings as (

    select
        root_agent_name as agent_id,
        cast(turn_count as int) as last_turn,
        count(*) as session_count,
        count(is_task_completed) as judged_count,
        count(*) filter (where not is_task_completed) as failed_count
    from {{ ref('session_records') }}
    where is_closed and turn_count > 0
    group by root_agent_name, turn_count

),

turns as (

    select
        *,
        {{ each_number(1, 'last_turn') }} as turn_number
    from endings

),

counted as (

    select
        agent_id,
        cast(turn_number as int) as turn_number,
        cast(sum(session_count) as bigint) as session_count,
        cast(sum(judged_count) as bigint) as judged_count,
        cast(sum(case when turn_number = last_turn then session_count else 0 end) as bigint)
            as ended_count,
        cast(sum(case when turn_number = last_turn then failed_count else 0 end) as bigint)
            as gave_up_count
    from turns
    group by agent_id, turn_number

)

select
    agent_id,
    turn_number,
    session_count,
    judged_count,
    ended_count,
    gave_up_count,
    gave_up_count / nullif(judged_count, 0) as gave_up_rate
from counted
