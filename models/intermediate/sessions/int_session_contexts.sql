{{ config(materialized='by_session') }}

with

contexts as (

    select
        session_id,
        context_json,
        min(event_number) as event_number
    from {{ ref('int_session_events') }}
    where context_json is not null and {{ changed_rows() }}
    group by session_id, context_json

),

entries as (

    select
        session_id,
        event_number,
        {{ each_element('map_entries(' ~ json_map('context_json') ~ ')') }} as entry
    from contexts

),

first_values as (

    select
        session_id,
        entry['key'] as context_key,
        {{ first_known("entry['value']") }} as context_value
    from entries
    group by session_id, entry['key']

)

select
    session_id,
    {{ map_of_rows('context_key', 'context_value') }} as context,
    min({{ to_number('context_value') }}) filter (where context_key = 'idle_timeout_minutes')
        as idle_timeout_minutes
from first_values
group by session_id
