{{ config(materialized='tracked_table') }}

with

scores as (

    select
        _line_id,
        _load_id,
        target_id
    from {{ ref('stg_events') }}
    where session_id is null and target_id is not null

),

messages as (

    select
        _load_id,
        message_id,
        session_id
    from {{ ref('stg_events') }}
    where session_id is not null and is_sdk_event

),

matches as (

    select
        scores._line_id,
        messages.session_id,
        max(greatest(scores._load_id, messages._load_id)) as _load_id
    from scores
    inner join messages on scores.target_id = messages.message_id
    group by scores._line_id, messages.session_id

)

select
    _line_id,
    session_id,
    session_id = min(session_id) over (partition by _line_id) as is_best,
    max(_load_id) over (partition by _line_id) as _load_id
from matches
