with

data_range as (

    select * from {{ ref('data_range') }}

),

active_days as (

    select distinct
        agent_id,
        person_id,
        event_date
    from {{ ref('events') }}
    where event_kind = 'user_message' and not is_delegated and person_id is not null

),

marked_days as (

    select
        *,
        event_date = min(event_date) over (partition by agent_id, person_id) as is_first_day
    from active_days

)

{% for period in ['day', 'week', 'month'] %}
    {% set period_date = period_start(period, 'days.event_date') %}
    {{ 'union all' if not loop.first }}

    select
        '{{ period }}' as period,
        {{ period_date }} as period_date,
        days.agent_id,
        count(distinct days.person_id) as active_user_count,
        count(*) filter (where days.is_first_day) as new_user_count,
        bool_and(
            {{ period_date }} >= data_range.first_date
            and {{ period_date }} < {{ period_start(period, 'data_range.last_date') }}
        ) as is_complete
    from marked_days as days
    cross join data_range
    group by {{ period_date }}, days.agent_id
{% endfor %}
