{#- Aggregate: the first value that is not null. -#}
{% macro first_known(value, order='event_number') -%}
    {{ return(adapter.dispatch('first_known', 'agent_warehouse')(value, order)) }}
{%- endmacro %}

{% macro duckdb__first_known(value, order) %}arg_min({{ value }}, {{ order }}){% endmacro %}
{% macro spark__first_known(value, order) -%}
    min_by({{ value }}, {{ order }}) filter (where ({{ value }}) is not null)
{%- endmacro %}


{#- Window: the value in the nearest earlier row that has one. -#}
{% macro previous_known(value) -%}
    {{ return(adapter.dispatch('previous_known', 'agent_warehouse')(value)) }}
{%- endmacro %}

{% macro duckdb__previous_known(value) %}lag({{ value }} ignore nulls){% endmacro %}
{% macro spark__previous_known(value) %}lag({{ value }}) ignore nulls{% endmacro %}
