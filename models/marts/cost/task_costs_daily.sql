with

sessions as (

    select
        *,
        case when is_task_completed is not null then cost_usd end as judged_cost_usd,
        is_task_completed and cost_usd is not null as is_priced_completion
    from {{ ref('session_records') }}

)

select
    session_date,
    root_agent_name as agent_id,
    {{ session_totals() }},
    {{ exact_sum('judged_cost_usd') }} as judged_cost_usd,
    {{ exact_sum('judged_cost_usd * cast(not is_task_completed as int)') }} as failed_cost_usd,
    count(*) filter (where is_priced_completion) as priced_completed_count,
    {{ exact_sum('judged_cost_usd') }} / nullif(count(*) filter (where is_priced_completion), 0)
        as cost_per_completed_task_usd
from sessions
group by session_date, root_agent_name
