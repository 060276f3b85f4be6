{{ config(materialized='created_once') }}

-- `agent-warehouse evaluate` writes the rows.
select
    cast(null as int) as run_id,
    cast(null as string) as session_id,
    cast(null as string) as expected_calls
where false
