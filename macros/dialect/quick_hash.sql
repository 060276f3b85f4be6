{% macro quick_hash(value) -%}
    {{ return(adapter.dispatch('quick_hash', 'agent_warehouse')(value)) }}
{%- endmacro %}

{% macro duckdb__quick_hash(value) %}hash({{ value }}){% endmacro %}
{% macro spark__quick_hash(value) %}xxhash64({{ value }}){% endmacro %}
