{{ config(materialized='by_session') }}

{% set dimensions = [
    'customer_org_id', 'environment', 'locale', 'git_sha', 'prompt_id',
    'session_replay_id', 'content_mode', 'tags',
] %}

with

events as (

    select
        *,
        parent_agent_id is null or parent_agent_id = agent_id as is_from_root,
        coalesce(evaluation_source = 'reviewer', false) as is_from_reviewer
    from {{ ref('int_session_events') }}
    where {{ changed_rows() }}

),

activity as (

    select
        session_id,
        {%- for dimension in dimensions %}
            {{ first_known(dimension) }} as {{ dimension }},
        {%- endfor %}
        {{ first_known('case when not is_from_reviewer then user_id end') }} as user_id,
        {{ first_known('case when not is_from_reviewer then device_id end') }} as device_id,
        {{ first_known('case when is_from_root then agent_id end') }} as first_root_agent_id,
        {{ first_known('case when is_from_root then agent_version end') }} as agent_version,
        {{ first_known('parent_agent_id') }} as first_parent_agent_id,
        {{ first_known('session_idle_timeout_minutes') }} as idle_timeout_minutes,
        min(session_started_at) as started_at,
        coalesce(max(occurred_at) filter (where is_activity), max(occurred_at)) as ended_at,
        -- A web server sends Session End after every request, so only a final one counts.
        coalesce(
            max(event_number) filter (where event_kind = 'session_end')
            > coalesce(max(event_number) filter (where is_response or event_kind = 'user_message'), 0),
            false
        ) as has_ended,
        count(*) as event_count,
        count(*) filter (where starts_turn) as turn_count,
        {{ step_counts() }},
        count(*) filter (where event_kind = 'score') as score_count,
        count(*) filter (where is_regeneration) as regeneration_count,
        count(*) filter (where is_edit) as edit_count,
        {{ exact_avg('case when is_response then latency_ms end') }} as avg_latency_ms,
        {{ sorted_set("case when event_kind = 'ai_response' then model_name end") }} as models_used,
        bool_or(has_content) as has_content,
        bool_or(enrichments is not null) as has_enrichments,
        bool_or(lower({{ json_text('enrichments', '$.has_negative_feedback') }}) = 'true')
            as is_flagged_negative,
        max(_load_id) as _load_id
    from events
    group by session_id

),

usage as (

    select
        session_id,
        {{ usage_totals() }}
    from {{ ref('int_calls') }}
    where {{ changed_rows() }}
    group by session_id

),

chains as (

    select * from {{ ref('int_agent_chains') }}

),

contexts as (

    select * from {{ ref('int_session_contexts') }}

),

joined as (

    select
        {{ all_except('activity', ['idle_timeout_minutes']) }},
        {{ all_except('usage', ['session_id']) }},
        chains.agent_chain,
        chains.agent_chain_depth,
        contexts.context,
        coalesce(activity.idle_timeout_minutes, contexts.idle_timeout_minutes) as timeout_minutes
    from activity
    left join usage on activity.session_id = usage.session_id
    left join chains on activity.session_id = chains.session_id
    left join contexts on activity.session_id = contexts.session_id

)

select
    {{ all_except('joined', [
        'first_root_agent_id', 'first_parent_agent_id', 'agent_chain_depth', 'unpriced_call_count',
        'content_mode', 'has_content', 'has_enrichments', 'timeout_minutes', '_load_id',
    ]) }},
    coalesce(first_root_agent_id, first_parent_agent_id) as root_agent_name,
    coalesce(agent_chain_depth, 1) as agent_chain_depth,
    coalesce(unpriced_call_count, 0) as unpriced_call_count,
    case
        when content_mode is not null then content_mode
        when has_content then 'full'
        when has_enrichments then 'customer_enriched'
        when turn_count + ai_response_count + tool_call_count > 0 then 'metadata_only'
    end as privacy_mode,
    case
        when has_ended then ended_at
        when timeout_minutes = -1 or timeout_minutes > 90 * 24 * 60 then ended_at + interval '90' day
        when timeout_minutes > 0
            then {{ from_epoch_ms(epoch_ms('ended_at') ~ ' + timeout_minutes * 60000') }}
        else greatest(ended_at, least(ended_at + interval '30' minute, started_at + interval '24' hour))
    end as closes_at,
    concat(event_count, ' events by load ', _load_id) as _fingerprint
from joined
