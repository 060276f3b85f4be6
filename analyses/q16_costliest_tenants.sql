-- Which ten customer organisations cost the most last month, in total and per active user?
with

last_month as (

    select date_trunc('month', last_date + 1) - interval '1' month as month_date
    from {{ ref('data_range') }}

),

spend as (

    select
        customer_org_id,
        row_number() over (order by sum(cost_usd) desc nulls last) as place,
        sum(cost_usd) as cost_usd
    from {{ ref('cost_daily') }}
    where
        customer_org_id is not null
        and date_trunc('month', event_date) = (select last_month.month_date from last_month)
    group by customer_org_id

),

users as (

    select
        customer_org_id,
        count(distinct person_id) as active_user_count
    from {{ ref('session_records') }}
    where date_trunc('month', session_date) = (select last_month.month_date from last_month)
    group by customer_org_id

)

select
    spend.customer_org_id,
    spend.cost_usd,
    coalesce(users.active_user_count, 0) as active_user_count,
    spend.cost_usd / nullif(users.active_user_count, 0) as cost_per_user_usd
from spend
left join users on spend.customer_org_id = users.customer_org_id
where spend.place <= 10
order by spend.place
