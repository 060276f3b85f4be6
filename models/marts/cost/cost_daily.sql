with

calls as (

    select * from {{ ref('calls') }}
    where call_kind <> 'tool_call' or cost_usd is not null

)

select
    event_date,
    agent_id,
    agent_version,
    environment,
    customer_org_id,
    provider,
    model_name,
    count(*) filter (where not is_cost_top_up) as call_count,
    cast(sum(input_tokens) as bigint) as input_tokens,
    cast(sum(output_tokens) as bigint) as output_tokens,
    cast(sum(total_tokens) as bigint) as total_tokens,
    cast(sum(reasoning_tokens) as bigint) as reasoning_tokens,
    cast(sum(cache_read_tokens) as bigint) as cache_read_tokens,
    cast(sum(cache_creation_tokens) as bigint) as cache_creation_tokens,
    {{ exact_sum('reported_cost_usd') }} as reported_cost_usd,
    {{ exact_sum('list_cost_usd') }} as list_cost_usd,
    {{ exact_sum('cost_usd') }} as cost_usd,
    {{ exact_sum('cache_savings_usd') }} as cache_savings_usd,
    count(*) filter (where cost_source = 'unpriced') as unpriced_call_count
from calls
group by event_date, agent_id, agent_version, environment, customer_org_id, provider, model_name
