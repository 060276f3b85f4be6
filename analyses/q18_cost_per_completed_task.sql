-- What does one completed task cost for each agent, and how much went on sessions that failed?
select
    agent_id,
    sum(judged_cost_usd) / nullif(sum(priced_completed_count), 0) as cost_per_completed_task_usd,
    sum(failed_cost_usd) as failed_cost_usd
from {{ ref('task_costs_daily') }}
group by agent_id
order by agent_id
