-- What did we spend last month, by provider, model and agent?
select
    provider,
    model_name,
    agent_id,
    sum(cost_usd) as cost_usd,
    sum(unpriced_call_count) as unpriced_call_count
from {{ ref('cost_daily') }}
where
    date_trunc('month', event_date) = (
        select date_trunc('month', ends.last_date + 1) - interval '1' month
        from {{ ref('data_range') }} as ends
    )
group by provider, model_name, agent_id
order by cost_usd desc nulls last
