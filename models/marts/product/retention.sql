with

segments as (

    select * from {{ ref('retention_segments') }}

)

select
    retention_name,
    period,
    cohort_date,
    period_number,
    cast(sum(cohort_size) as bigint) as cohort_size,
    cast(sum(retained_count) as bigint) as retained_count,
    sum(retained_count) / sum(cohort_size) as retention_rate,
    is_complete
from segments
group by retention_name, period, cohort_date, period_number, is_complete
