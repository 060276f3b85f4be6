-- What share of sessions completed the user's task last week, by agent, against the week before?
with

days as (

    select
        daily.*,
        {{ period_start('week', 'ends.last_date + 1') }} - daily.session_date as days_back
    from {{ ref('task_costs_daily') }} as daily
    cross join {{ ref('data_range') }} as ends

)

select
    agent_id,
    sum(completed_count) filter (where days_back <= 7)
    / nullif(sum(judged_count) filter (where days_back <= 7), 0) as last_week,
    sum(completed_count) filter (where days_back > 7)
    / nullif(sum(judged_count) filter (where days_back > 7), 0) as week_before
from days
where days_back between 1 and 14
group by agent_id
order by agent_id
