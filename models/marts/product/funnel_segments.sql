with

totals as (

    select * from {{ ref('funnel_totals') }}
    where not is_overall

)

select
    funnel_name,
    segment,
    step_number,
    step_name,
    user_count,
    dropped_count,
    conversion_rate,
    step_conversion_rate,
    median_ms_from_previous,
    avg_ms_from_previous
from totals
