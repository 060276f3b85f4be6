with

events as (

    select * from {{ ref('int_session_events') }}

),

scores as (

    select * from {{ ref('int_scores') }}

),

tool_sets as (

    select * from {{ ref('int_tool_sets') }}

)

select
    events.session_id,
    events.session_started_at,
    events.event_number,
    events.turn_number,
    events.event_kind,
    events.occurred_at,
    events.agent_id,
    events.agent_description,
    events.locale,
    events.is_delegated,
    events.is_cost_top_up,
    events.has_failed as is_error,
    events.error_message,
    events.message_text,
    coalesce(events.is_regeneration, false) as is_regeneration,
    coalesce(events.is_edit, false) as is_edit,
    coalesce(events.was_copied, false) as was_copied,
    events.finish_reason,
    events.asks_for_tool,
    events.system_prompt,
    coalesce(events.tool_definitions, tool_sets.tool_definitions) as tool_definitions,
    events.invocation_id,
    events.tool_name,
    events.tool_input,
    events.tool_input_schema,
    events.tool_output,
    events.span_name,
    events.output_state,
    events.score_name,
    scores.score_fraction,
    scores.evaluation_source,
    events.comment,
    events.abandonment_turn,
    events.enrichments
from events
left join scores on events._line_id = scores._line_id
left join tool_sets on events.tool_definitions_hash = tool_sets.tool_definitions_hash
