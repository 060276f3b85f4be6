{#- In a select list: every column of a relation but the named ones. -#}
{% macro all_except(relation, columns) -%}
    {{ return(adapter.dispatch('all_except', 'agent_warehouse')(relation, columns | join(', '))) }}
{%- endmacro %}

{% macro duckdb__all_except(relation, columns) %}{{ relation }}.* exclude ({{ columns }}){% endmacro %}
{% macro spark__all_except(relation, columns) %}{{ relation }}.* except ({{ columns }}){% endmacro %}


{#- After a CTE's `as`: let each reader push its own filters down, as Spark always does. -#}
{% macro not_materialized() -%}
    {{ return(adapter.dispatch('not_materialized', 'agent_warehouse')()) }}
{%- endmacro %}

{% macro duckdb__not_materialized() %}not materialized{% endmacro %}
{% macro spark__not_materialized() %}{% endmacro %}
