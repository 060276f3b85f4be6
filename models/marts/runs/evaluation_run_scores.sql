{{ config(materialized='created_once') }}

-- `agent-warehouse evaluate` writes the rows.
select
    cast(null as int) as run_id,
    cast(null as string) as session_id,
    cast(null as string) as metric_name,
    cast(null as int) as score,
    cast(null as boolean) as is_successful,
    cast(null as string) as reason
where false
