{#- Aggregate over int_calls: the tokens of a turn, a trace or a session, which leave out embeddings. -#}
{% macro response_tokens(column) -%}
    cast(sum({{ column }}) filter (where call_kind = 'ai_response') as bigint)
{%- endmacro %}
