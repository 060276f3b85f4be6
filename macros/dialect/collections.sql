{#- Aggregate: the distinct values that are not null, as a sorted list. -#}
{% macro sorted_set(value) -%}
    {{ return(adapter.dispatch('sorted_set', 'agent_warehouse')(value)) }}
{%- endmacro %}

{#- Repeats go before the list is gathered, because a growing list cannot spill to disk. -#}
{% macro duckdb__sorted_set(value) %}list_sort(list_distinct(list(distinct {{ value }}))){% endmacro %}
{% macro spark__sorted_set(value) %}sort_array(collect_set({{ value }})){% endmacro %}


{#- Aggregate: a map, sorted by key, from rows whose keys differ. -#}
{% macro map_of_rows(key, value) -%}
    {{ return(adapter.dispatch('map_of_rows', 'agent_warehouse')(key, value)) }}
{%- endmacro %}

{% macro duckdb__map_of_rows(key, value) %}map_from_entries(list_sort(list(({{ key }}, {{ value }})))){% endmacro %}
{% macro spark__map_of_rows(key, value) %}map_from_entries(sort_array(collect_list(({{ key }}, {{ value }})))){% endmacro %}


{#- In a select list: a row for each element of a list. -#}
{% macro each_element(list) -%}
    {{ return(adapter.dispatch('each_element', 'agent_warehouse')(list)) }}
{%- endmacro %}

{% macro duckdb__each_element(list) %}unnest({{ list }}){% endmacro %}
{% macro spark__each_element(list) %}explode({{ list }}){% endmacro %}


{#- An element of a list, counted from 1. -#}
{% macro nth(list, number) -%}
    {{ return(adapter.dispatch('nth', 'agent_warehouse')(list, number)) }}
{%- endmacro %}

{% macro duckdb__nth(list, number) %}{{ list }}[{{ number }}]{% endmacro %}
{% macro spark__nth(list, number) %}{{ list }}[{{ number - 1 }}]{% endmacro %}


{#- A value that sorts by each of the named columns in turn. -#}
{% macro struct_of(columns) -%}
    {{ return(adapter.dispatch('struct_of', 'agent_warehouse')(columns | join(', '))) }}
{%- endmacro %}

{% macro duckdb__struct_of(columns) %}struct_pack({{ columns }}){% endmacro %}
{% macro spark__struct_of(columns) %}struct({{ columns }}){% endmacro %}
