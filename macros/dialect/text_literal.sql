{#- A setting's text as a SQL string, whatever quotes it holds. -#}
{% macro text_literal(text) -%}
    {{ return(adapter.dispatch('text_literal', 'agent_warehouse')(text | string)) }}
{%- endmacro %}

{% macro duckdb__text_literal(text) %}'{{ text.replace("'", "''") }}'{% endmacro %}
{% macro spark__text_literal(text) %}'{{ text.replace('\\', '\\\\').replace("'", "\\'") }}'{% endmacro %}
