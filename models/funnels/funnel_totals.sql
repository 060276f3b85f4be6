with

attempts as (

    select * from {{ ref('funnel_attempts') }}

),

steps as (

    -- The first select only names the columns, since there may be no funnels.
    select
        '' as funnel_name,
        false as has_breakdown,
        0 as step_number,
        '' as step_name
    where false
    {%- for funnel in funnels() %}
        {%- for step in funnel.steps %}
            union all
            select
                {{ text_literal(funnel.name) }} as funnel_name,
                {{ 'true' if funnel.breakdown else 'false' }} as has_breakdown,
                {{ loop.index }} as step_number,
                {{ text_literal(step.label) }} as step_name
        {%- endfor %}
    {%- endfor %}

),

-- A median cannot be put together from those of the segments.
reached as (

    select
        funnel_name,
        grouping(segment) = 1 as is_overall,
        segment,
        step_number,
        count(*) as user_count,
        {{ percentile('ms_from_previous', 50) }} as median_ms_from_previous,
        {{ exact_avg('ms_from_previous', decimals=0) }} as avg_ms_from_previous
    from attempts
    group by funnel_name, step_number, rollup(segment)

),

-- A step that nobody reached still has its row.
wanted_rows as (

    select
        *,
        true as is_overall,
        cast(null as string) as segment
    from steps

    union all

    select
        steps.*,
        reached.is_overall,
        reached.segment
    from steps
    inner join reached on steps.funnel_name = reached.funnel_name
    where steps.has_breakdown and reached.step_number = 1 and not reached.is_overall

),

counted as (

    select
        wanted_rows.*,
        coalesce(reached.user_count, 0) as user_count,
        reached.median_ms_from_previous,
        reached.avg_ms_from_previous
    from wanted_rows
    left join reached
        on
            wanted_rows.funnel_name = reached.funnel_name
            and wanted_rows.is_overall = reached.is_overall
            and wanted_rows.segment is not distinct from reached.segment
            and wanted_rows.step_number = reached.step_number

),

compared as (

    select
        *,
        first_value(user_count) over in_order as entered_count,
        lag(user_count) over in_order as previous_count
    from counted
    window in_order as (partition by funnel_name, is_overall, segment order by step_number)

)

select
    funnel_name,
    is_overall,
    segment,
    step_number,
    step_name,
    user_count,
    previous_count - user_count as dropped_count,
    user_count / nullif(entered_count, 0) as conversion_rate,
    user_count / nullif(previous_count, 0) as step_conversion_rate,
    median_ms_from_previous,
    avg_ms_from_previous
from compared
