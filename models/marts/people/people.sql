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
    count(*) as session_count,
    cast(sum(turn_count) as bigint) as turn_count,
    cast(sum(total_tokens) as bigint) as total_tokens,
    {{ exact_sum('cost_usd') }} as cost_usd,
    cast(sum(unpriced_call_count) as bigint) as unpriced_call_count,
    count(is_task_completed) as judged_count,
    count(*) filter (where is_task_completed) as completed_count,
    avg(cast(is_task_completed as int)) as completion_rate,
    avg(cast(has_user_friction as int)) as friction_rate,
    avg(cast(has_technical_failure as int)) as error_rate
from sessions
group by person_id
