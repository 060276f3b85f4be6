{{ config(materialized='created_once') }}

-- `agent-warehouse evaluate` writes the rows.
select
    cast(null as int) as run_id,
    cast(null as string) as metric_name,
    cast(null as string) as evaluator_name,
    cast(null as string) as evaluator_version,
    cast(null as bigint) as successful_count,
    cast(null as bigint) as judged_count,
    cast(null as bigint) as unjudged_count,
    cast(null as double) as successful_share,
    cast(null as double) as share_low,
    cast(null as double) as share_high,
    cast(null as string) as label,
    cast(null as string) as action
where false
