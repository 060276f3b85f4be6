{{ config(materialized='tracked_table') }}

{#- With no definitions, one that matches nothing gives the table its columns. -#}
{% set definitions = retentions() or [{
    'name': '', 'period': 'day', 'clock': 'calendar', 'cohort': 'first', 'mode': 'return_on',
    'start': {'condition': 'false'}, 'return': {'condition': 'false'},
}] %}

with

definitions as (

    {% for retention in definitions %}
        {{ 'union all' if not loop.first }}
        select
            {{ text_literal(retention.name) }} as retention_name,
            '{{ retention.period }}' as period,
            '{{ retention.cohort }}' as cohort,
            '{{ retention.mode }}' as mode,
            {{ ticks_per_period(retention) }} as ticks_per_period,
            {{ retention_tick(retention, 'last_event_at') }} as last_tick
        from {{ ref('data_range') }}
    {% endfor %}

),

starts_and_returns as (

    {% for retention in definitions %}
        {{ 'union all' if not loop.first }}
        select
            {{ text_literal(retention.name) }} as retention_name,
            person_id,
            -- A session's outcome comes after the events of its last instant.
            2 * {{ epoch_ms('occurred_at') }} + case when event_rank = 5 then 1 else 0 end as moment,
            {{ period_start(retention.period, 'event_date') }} as period_date,
            {{ retention_tick(retention, 'occurred_at') }} as tick,
            {{ retention.start.condition }} as is_start,
            {{ retention.return.condition }} as is_return,
            case when {{ retention.start.condition }} then {{ dimension(retention, 'breakdown') }} end
                as segment
        from {{ ref('events') }}
        where person_id is not null and ({{ retention.start.condition }} or {{ retention.return.condition }})
    {% endfor %}

),

-- So that the work below grows with the ticks at which people were active, not with their events.
ticks as (

    select
        retention_name,
        person_id,
        period_date,
        tick,
        segment,
        min(moment) filter (where is_start) as first_start,
        max(moment) filter (where is_return) as last_return
    from starts_and_returns
    group by retention_name, person_id, period_date, tick, segment

),

starts as (

    select
        definitions.*,
        ticks.person_id,
        ticks.period_date as cohort_date,
        ticks.tick,
        ticks.segment,
        ticks.first_start,
        floor((definitions.last_tick - ticks.tick) / definitions.ticks_per_period) as current_period,
        row_number() over (
            partition by
                ticks.retention_name,
                ticks.person_id,
                case when definitions.cohort = 'every' then ticks.period_date end
            order by ticks.first_start, ticks.segment nulls last
        ) as start_number
    from ticks
    inner join definitions on ticks.retention_name = definitions.retention_name
    where ticks.first_start is not null

),

-- On a rolling clock a period begins and ends at another time for each member.
members as (

    select
        *,
        min(current_period) over (partition by retention_name, cohort_date) as first_open_period,
        cast(
            greatest(0, least(365, max(current_period) over (partition by retention_name, cohort_date)))
            as int
        ) as last_period
    from starts
    where start_number = 1

),

cohorts as (

    select
        retention_name,
        period,
        mode,
        cohort_date,
        segment,
        first_open_period,
        last_period,
        count(*) as cohort_size
    from members
    group by retention_name, period, mode, cohort_date, segment, first_open_period, last_period

),

periods as (

    select
        *,
        {{ each_number(0, 'last_period') }} as period_number
    from cohorts

),

visits as (

    select distinct
        members.retention_name,
        members.cohort_date,
        members.segment,
        members.person_id,
        members.last_period,
        floor((returns.tick - members.tick) / members.ticks_per_period) as period_number
    from members
    inner join ticks as returns
        on
            members.retention_name = returns.retention_name
            and members.person_id = returns.person_id
            and members.first_start <= returns.last_return

),

marked_visits as (

    select
        *,
        period_number = max(period_number) over (partition by retention_name, cohort_date, person_id)
            as is_last
    from visits

),

-- A return after the last period shown still counts as on or after it.
returned as (

    select
        retention_name,
        cohort_date,
        segment,
        least(period_number, last_period) as shown_period,
        count(*) filter (where period_number <= last_period) as returned_count,
        count(*) filter (where is_last) as last_seen_count
    from marked_visits
    group by retention_name, cohort_date, segment, least(period_number, last_period)

),

counted as (

    select
        periods.*,
        coalesce(
            case
                when periods.mode = 'on_or_after'
                    then sum(returned.last_seen_count) over (
                        partition by periods.retention_name, periods.cohort_date, periods.segment
                        order by periods.period_number desc
                    )
                else returned.returned_count
            end,
            0
        ) as retained_count
    from periods
    left join returned
        on
            periods.retention_name = returned.retention_name
            and periods.cohort_date = returned.cohort_date
            and periods.segment is not distinct from returned.segment
            and periods.period_number = returned.shown_period

)

select
    retention_name,
    period,
    segment,
    cohort_date,
    cast(period_number as int) as period_number,
    cohort_size,
    cast(retained_count as bigint) as retained_count,
    retained_count / cohort_size as retention_rate,
    period_number < first_open_period as is_complete
from counted
