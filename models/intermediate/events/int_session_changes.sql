{{ config(materialized='by_load') }}

with

gained as (

    select
        _load_id,
        session_id
    from {{ ref('stg_events') }}
    where is_sdk_event

),

-- A better copy replaces an event that was in use. Even a mere repeat was in use, if a build stopped
-- before it was found and another with --select followed.
lost as (

    select
        duplicates._load_id,
        events.session_id
    from {{ ref('base_duplicates') }} as duplicates
    inner join {{ ref('base_events') }} as events on duplicates.dropped_line_id = events._line_id
    where events.event_kind <> 'product'

),

scored as (

    select
        _load_id,
        session_id
    from {{ ref('int_score_sessions') }}

),

changes as (

    select * from gained
    union all
    select * from lost
    union all
    select * from scored

)

select distinct
    _load_id,
    session_id
from changes
where {{ changed_rows() }}
