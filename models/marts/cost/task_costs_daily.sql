with

sessions as (

    select
        *,
        case when is_task_completed is not null then cost_usd end as judged_cost_usd
    from {{ ref('session_records') }}

)

select
    session_date,
    root_agent_name as agent_id,
    count(*) as session_count,
    cast(sum(turn_count) as bigint) as turn_count,
    cast(sum(total_tokens) as bigint) as total_tokens,
    {{ exact_sum('cost_usd') }} as cost_usd,
    cast(sum(unpriced_call_count) as bigint) as unpriced_call_count,
    count(is_task_completed) as judged_count,
    count(*) filter (where is_task_completed) as completed_count,
    avg(cast(is_task_completed as int)) as completion_rate,
    avg(cast(has_user_friction as int)) as friction_rate,
    avg(cast(has_technical_failure as int)) as error_rate,
    {{ exact_sum('judged_cost_usd') }} as judged_cost_usd,
    {{ exact_sum('judged_cost_usd * cast(not is_task_completed as int)') }} as failed_cost_usd,
    {{ exact_sum('judged_cost_usd') }} / nullif(count(*) filter (where is_task_completed), 0)
        as cost_per_completed_task_usd
from sessions
group by session_date, root_agent_name
