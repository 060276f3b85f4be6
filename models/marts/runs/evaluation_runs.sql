{{ config(materialized='created_once') }}

-- `agent-warehouse evaluate` writes the rows.
select
    cast(null as int) as run_id,
    cast(null as string) as run_name,
    cast(null as timestamp) as created_at,
    cast(null as string) as parameters,
    cast(null as string) as notes,
    cast(null as bigint) as record_count,
    cast(null as string) as required_label,
    cast(null as boolean) as has_passed,
    cast(null as int) as copied_from_run_id,
    cast(null as timestamp) as archived_at
where false
