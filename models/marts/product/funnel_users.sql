with

last_steps as (

    select * from {{ ref('funnel_attempts') }}
    where step_number = furthest_step

)

select
    funnel_name,
    person_id,
    held_value,
    segment,
    furthest_step,
    furthest_step = step_count as is_converted,
    entered_at,
    reached_at as last_step_at
from last_steps
