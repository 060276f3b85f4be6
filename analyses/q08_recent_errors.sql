-- Which agent, model and error type account for most of the errors in the newest 24 hours of data?
select
    errors.agent_id,
    coalesce(errors.model_name, errors.step_name) as model_or_step,
    errors.error_type,
    count(*) as error_count
from {{ ref('errors') }} as errors
cross join {{ ref('data_range') }} as ends
where errors.occurred_at between ends.last_event_at - interval '24' hour and ends.last_event_at
group by errors.agent_id, model_or_step, errors.error_type
order by error_count desc, errors.agent_id asc
