with

sessions as (

    select * from {{ ref('session_records') }}
    where person_id is not null

)

select
    person_id,
    bool_and(user_id is null and person_id = device_id) as is_anonymous,
    {{ first_known('customer_org_id', struct_of(['started_at', 'session_id'])) }} as customer_org_id,
    min(started_at) as first_session_at,
    max(started_at) as last_session_at,
    count(distinct session_date) as active_day_count,
    {{ sorted_set('root_agent_name') }} as agents_used,
    {{ session_totals() }}
from sessions
group by person_id
