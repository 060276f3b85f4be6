-- Which ten customer organisations cost the most last month, in total and per active user?
with

tenants as (

    select
        customer_org_id,
        row_number() over (order by sum(cost_usd) desc nulls last) as place,
        sum(cost_usd) as cost_usd,
        count(distinct person_id) as active_user_count
    from {{ ref('session_records') }}
    where
        customer_org_id is not null
        and date_trunc('month', session_date) = (
            select date_trunc('month', ends.last_date + 1) - interval '1' month
            from {{ ref('data_range') }} as ends
        )
    group by customer_org_id

)

select
    customer_org_id,
    cost_usd,
    active_user_count,
    cost_usd / nullif(active_user_count, 0) as cost_per_user_usd
from tenants
where place <= 10
order by place
