with

sessions as (

    select * from {{ ref('int_sessions') }}

),

states as (

    select * from {{ ref('int_session_states') }}

),

devices as (

    select * from {{ ref('int_device_users') }}

),

scores as (

    select * from {{ ref('int_scores') }}

),

signals as (

    select * from {{ ref('int_session_signals') }}

),

feedback as (

    select
        session_id,
        bool_or(is_negative) as has_negative_score,
        {{ exact_avg('score_fraction') }} as user_score
    from scores
    where evaluation_source = 'user'
    group by session_id

)

select
    sessions.session_id,
    sessions.user_id,
    sessions.device_id,
    coalesce(sessions.user_id, devices.user_id, sessions.device_id) as person_id,
    {{ reporting_date('sessions.started_at') }} as session_date,
    sessions.started_at,
    sessions.ended_at,
    {{ epoch_ms('sessions.ended_at') }} - {{ epoch_ms('sessions.started_at') }} as duration_ms,
    states.is_closed,
    states.closed_at,
    states.close_reason,

    sessions.root_agent_name,
    sessions.agent_version,
    sessions.agent_chain_depth,
    sessions.agent_chain,
    sessions.customer_org_id,
    sessions.environment,
    sessions.locale,
    sessions.git_sha,
    sessions.prompt_id,
    sessions.privacy_mode,
    sessions.session_replay_id,
    sessions.tags,
    sessions.context,

    sessions.event_count,
    sessions.turn_count,
    sessions.ai_response_count,
    sessions.tool_call_count,
    sessions.score_count,
    sessions.score_count = sessions.event_count as is_feedback_only,
    sessions.regeneration_count,
    sessions.edit_count,
    sessions.models_used,
    sessions.input_tokens,
    sessions.output_tokens,
    sessions.total_tokens,
    sessions.reported_cost_usd,
    sessions.cost_usd,
    sessions.unpriced_call_count,
    sessions.avg_latency_ms,
    sessions.technical_error_count,
    sessions.technical_error_count > 0 as has_technical_failure,

    feedback.user_score,
    -- Scores and the customer's flag count at once; the text is read when the session closes.
    case
        when feedback.has_negative_score or sessions.is_flagged_negative then true
        else coalesce(signals.has_negative_feedback, feedback.has_negative_score)
    end as has_negative_feedback,
    signals.is_task_completed,
    signals.task_completeness,
    signals.response_quality,
    signals.has_user_friction,
    signals.user_intent,
    signals.session_safety,
    signals.has_data_quality_issues
from sessions
inner join states on sessions.session_id = states.session_id
left join devices on sessions.device_id = devices.device_id
left join feedback on sessions.session_id = feedback.session_id
left join signals on sessions.session_id = signals.session_id
