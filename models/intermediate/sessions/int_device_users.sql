{{ config(materialized='tracked_table') }}

select
    device_id,
    min(user_id) as user_id
from {{ ref('stg_events') }}
where device_id is not null
group by device_id
having min(user_id) = max(user_id) and count(user_id) < count(*)
