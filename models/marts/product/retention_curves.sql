with

-- People who have not had the whole period to return would pull the curve down.
complete as (

    select * from {{ ref('retention_segments') }}
    where is_complete

),

curves as (

    select
        retention_name,
        period,
        grouping(segment) = 1 as is_overall,
        segment,
        period_number,
        cast(sum(cohort_size) as bigint) as cohort_size,
        cast(sum(retained_count) as bigint) as retained_count
    from complete
    group by retention_name, period, period_number, rollup(segment)

)

select
    retention_name,
    period,
    is_overall,
    segment,
    period_number,
    cohort_size,
    retained_count,
    retained_count / cohort_size as retention_rate
from curves
where
    is_overall
    {%- for retention in retentions() if retention.breakdown %}
        or retention_name = {{ text_literal(retention.name) }}
    {%- endfor %}
