{#- Seven digits in a row are no version number, but a short commit hash that has no letter. #}
{%- set number = "'^v?([0-9]{1,6})(?:[.]([0-9]+))?(?:[.]([0-9]+))?(?:$|[-+.])'" %}

with

sessions as (

    select * from {{ ref('session_records') }}
    where is_closed and not is_feedback_only

),

dimensions as (

    select {{ each_element("split('agent_version git_sha prompt_id', ' ')") }} as dimension

),

metrics as (

    select {{ each_element("split('completion_rate friction_rate error_rate latency_ms cost_usd', ' ')") }}
        as metric_name

),

observations as (

    select
        sessions.root_agent_name as agent_id,
        sessions.started_at,
        dimensions.dimension,
        case dimensions.dimension
            when 'agent_version' then sessions.agent_version
            when 'git_sha' then sessions.git_sha
            when 'prompt_id' then sessions.prompt_id
        end as version,
        metrics.metric_name,
        case metrics.metric_name
            when 'completion_rate' then cast(sessions.is_task_completed as int)
            when 'friction_rate' then cast(sessions.has_user_friction as int)
            when 'error_rate' then cast(sessions.has_technical_failure as int)
            when 'latency_ms' then sessions.avg_latency_ms
            when 'cost_usd' then case when sessions.unpriced_call_count = 0 then sessions.cost_usd end
        end as value
    from sessions
    cross join dimensions
    cross join metrics

),

versions as (

    select
        agent_id,
        dimension,
        version,
        metric_name,
        min(started_at) as first_seen_at,
        nullif(count(value), 0) as n,
        case
            when metric_name = 'cost_usd' then {{ exact_avg('value', decimals=10) }}
            else {{ exact_avg('value', decimals=3) }}
        end as mean,
        var_samp(value) / nullif(count(value), 0) as variance_of_mean
    from observations
    where version is not null
    group by agent_id, dimension, version, metric_name

),

-- Versions often run side by side, so their numbers say more than which was seen first.
numbered as (

    select
        *,
        case
            when dimension = 'agent_version' and regexp_extract(lower(version), {{ number }}, 1) <> ''
                then concat(
                    {% for part in [1, 2, 3] %}
                        lpad(regexp_extract(lower(version), {{ number }}, {{ part }}), 20, '0')
                        {{- ',' if not loop.last }}
                    {% endfor %}
                )
        end as sortable_number
    from versions

),

-- A version with no number follows the highest that had been seen by then.
placed as (

    select
        *,
        coalesce(sortable_number, max(sortable_number) over (
            partition by agent_id, dimension, metric_name order by first_seen_at
        ), '') as place
    from numbered

),

pairs as (

    select
        *,
        row_number() over in_order as version_number,
        lag(version) over in_order as previous_version,
        lag(n) over in_order as previous_n,
        lag(mean) over in_order as previous_mean,
        lag(variance_of_mean) over in_order as previous_variance_of_mean
    from placed
    window in_order as (
        partition by agent_id, dimension, metric_name order by place, first_seen_at, version
    )

),

margins as (

    select
        *,
        mean - previous_mean as difference,
        case
            when metric_name like '%rate'
                then {{ newcombe_margin('mean', 'n', 'previous_mean', 'previous_n') }}
        end as rate_margin_below,
        case
            when metric_name like '%rate'
                then {{ newcombe_margin('previous_mean', 'previous_n', 'mean', 'n') }}
        end as rate_margin_above,
        case
            when metric_name not like '%rate' and n >= 5 and previous_n >= 5
                then {{ welch_margin('variance_of_mean', 'n', 'previous_variance_of_mean', 'previous_n') }}
        end as mean_margin
    from pairs
    where version_number > 1

),

-- Rounded, because the last digits of a variance depend on the order of its rows.
intervals as (

    select
        *,
        round(difference - coalesce(rate_margin_below, mean_margin), 8) as difference_low,
        round(difference + coalesce(rate_margin_above, mean_margin), 8) as difference_high
    from margins

)

select
    agent_id,
    dimension,
    version,
    previous_version,
    cast(version_number as int) as version_number,
    first_seen_at,
    metric_name,
    coalesce(n, 0) as session_count,
    coalesce(previous_n, 0) as previous_session_count,
    mean as metric_value,
    previous_mean as previous_metric_value,
    difference,
    difference_low,
    difference_high,
    case
        when difference is null then null
        when not coalesce(difference_low > 0 or difference_high < 0, false) then 'unclear'
        when (difference > 0) = (metric_name = 'completion_rate') then 'better'
        else 'worse'
    end as verdict
from intervals
