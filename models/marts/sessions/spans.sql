with

steps as (

    select * from {{ ref('int_session_events') }}
    where is_step

),

sessions as (

    select * from {{ ref('int_sessions') }}

),

tree as (

    select * from {{ ref('int_span_tree') }}

)

select
    steps.session_id,
    steps.event_number,
    steps.turn_number,
    steps.trace_id,
    coalesce(steps.span_id, steps.invocation_id, steps.message_id) as span_id,
    steps.parent_span_id,
    tree.parent_event_number,
    coalesce(tree.depth, 1) as depth,
    steps.event_kind as step_kind,
    steps.step_name,
    steps.agent_id,
    steps.parent_agent_id,
    coalesce({{ json_map('steps.context_json') }}, sessions.context) as context,
    {{ reporting_date('steps.occurred_at') }} as event_date,
    steps.started_at,
    steps.occurred_at as ended_at,
    steps.latency_ms,
    coalesce(tree.own_ms, steps.latency_ms) as own_ms,
    steps.has_failed as is_error,
    steps.error_type
from steps
inner join sessions on steps.session_id = sessions.session_id
left join tree on steps._line_id = tree._line_id
