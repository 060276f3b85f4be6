with

sessions as (

    select * from {{ ref('int_sessions') }}

),

states as (

    select * from {{ ref('int_session_states') }}

),

scores as (

    select * from {{ ref('int_scores') }}

),

session_tool_sets as (

    select * from {{ ref('int_session_tool_sets') }}

),

tool_sets as (

    select
        tool_definitions_hash,
        {{ quick_hash('tool_definitions_hash, tool_definitions') }} as digest
    from {{ ref('int_tool_sets') }}

),

-- Two things can change what evaluators read while a session's own events stay the same:
-- the scale of its scores, and tool definitions that another session brings.
score_digests as (

    select
        session_id,
        bit_xor({{ quick_hash('event_number, score_fraction') }}) as digest
    from scores
    group by session_id

),

tool_digests as (

    select
        session_tool_sets.session_id,
        bit_xor(tool_sets.digest) as digest
    from session_tool_sets
    inner join tool_sets
        on session_tool_sets.tool_definitions_hash = tool_sets.tool_definitions_hash
    group by session_tool_sets.session_id

)

select
    sessions.session_id,
    sessions.started_at,
    sessions.event_count,
    sessions.tool_call_count,
    states.is_closed,
    coalesce(sessions.privacy_mode = 'full', false) as has_text,
    cast(
        {{ quick_hash('sessions._fingerprint, score_digests.digest, tool_digests.digest') }}
        as string
    ) as fingerprint
from sessions
inner join states on sessions.session_id = states.session_id
left join score_digests on sessions.session_id = score_digests.session_id
left join tool_digests on sessions.session_id = tool_digests.session_id
