with

failures as (

    select * from {{ ref('stg_events') }}
    where is_sdk_event and has_failed

),

event_order as (

    select * from {{ ref('int_event_order') }}

),

sessions as (

    select * from {{ ref('int_sessions') }}

)

select
    event_order.session_id,
    event_order.event_number,
    event_order.turn_number,
    {{ reporting_date('failures.occurred_at') }} as event_date,
    failures.occurred_at,
    coalesce(failures.user_id, sessions.user_id) as user_id,
    failures.agent_id,
    failures.agent_version,
    coalesce(failures.customer_org_id, sessions.customer_org_id) as customer_org_id,
    coalesce(failures.environment, sessions.environment) as environment,
    failures.git_sha,
    coalesce({{ json_map('failures.context_json') }}, sessions.context) as context,
    failures.event_kind as step_kind,
    failures.step_name,
    failures.provider,
    failures.model_name,
    failures.tool_name,
    failures.error_type,
    failures.error_source,
    failures.error_message
from failures
left join event_order on failures._line_id = event_order._line_id
left join sessions on event_order.session_id = sessions.session_id
