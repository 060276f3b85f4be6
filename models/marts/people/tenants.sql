with

sessions as (

    select * from {{ ref('session_records') }}
    where customer_org_id is not null

)

select
    customer_org_id,
    min(started_at) as first_session_at,
    max(started_at) as last_session_at,
    count(distinct person_id) as user_count,
    {{ exact_sum('cost_usd') }} / nullif(count(distinct person_id), 0) as cost_per_user_usd,
    {{ session_totals() }}
from sessions
group by customer_org_id
