with

misfits as (

    select
        event_type,
        occurred_at,
        session_id,
        {{ each_element("split(_invalid_properties, ';')") }} as property
    from {{ ref('stg_events') }}
    where _invalid_properties is not null

)

select
    event_type,
    property,
    count(*) as event_count,
    min(occurred_at) as first_seen_at,
    max(occurred_at) as last_seen_at,
    min(session_id) as example_session_id
from misfits
group by event_type, property
