{{ config(materialized='tracked_table') }}

with

events as (

    select
        occurred_at,
        has_own_time,
        {{ epoch_ms('occurred_at') }} <= {{ epoch_ms('current_timestamp') }} as is_past
    from {{ ref('stg_events') }}

),

-- One fast clock, or one event dated by its load, must not make other periods look complete.
ends as (

    select
        coalesce(min(occurred_at) filter (where has_own_time), min(occurred_at)) as first_event_at,
        coalesce(
            max(occurred_at) filter (where is_past and has_own_time),
            max(occurred_at) filter (where is_past),
            max(occurred_at)
        ) as last_event_at
    from events

)

select
    first_event_at,
    last_event_at,
    {{ reporting_date('first_event_at') }} as first_date,
    {{ reporting_date('last_event_at') }} as last_date
from ends
