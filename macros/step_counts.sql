{#- Counts over a group of int_session_events, the same way for a turn, a trace and a session. -#}
{% macro step_counts() -%}
    count(*) filter (where is_response) as ai_response_count,
    count(*) filter (where event_kind = 'tool_call') as tool_call_count,
    count(*) filter (where has_failed) as technical_error_count
{%- endmacro %}
