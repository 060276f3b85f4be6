{#- JSON text as a struct of the given shape: nested dicts of 'string'. Null if it is not JSON. -#}
{% macro parse_json(text, shape) -%}
    {{ return(adapter.dispatch('parse_json', 'agent_warehouse')(text, shape)) }}
{%- endmacro %}

{% macro duckdb__parse_json(text, shape) -%}
    try(json_transform({{ text }}, '{{ tojson(shape) }}'))
{%- endmacro %}

{% macro spark__parse_json(text, shape) -%}
    {{ agent_warehouse.spark_from_json(text, agent_warehouse.spark_struct_type(shape)) }}
{%- endmacro %}

{#- Read as a list of one, since from_json ignores whatever follows the first value. -#}
{% macro spark_from_json(text, type) -%}
    transform(
        array(from_json(concat('[', {{ text }}, ']'), 'array<{{ type }}>', map('allowSingleQuotes', 'false'))),
        found -> if(array_size(found) = 1, found[0], null)
    )[0]
{%- endmacro %}

{% macro spark_struct_type(shape) -%}
    struct<
    {%- for name, type in shape.items() -%}
        `{{ name }}`: {{ type if type is string else agent_warehouse.spark_struct_type(type) }}{{ ', ' if not loop.last }}
    {%- endfor -%}
    >
{%- endmacro %}


{#- The value at a JSON path, as text. Null if there is none, or the text is not JSON. -#}
{% macro json_text(text, path) -%}
    {{ return(adapter.dispatch('json_text', 'agent_warehouse')(text, path)) }}
{%- endmacro %}

{% macro duckdb__json_text(text, path) %}try(json_extract_string({{ text }}, '{{ path }}')){% endmacro %}
{% macro spark__json_text(text, path) %}get_json_object({{ text }}, '{{ path }}'){% endmacro %}


{#- The values of some keys of the object under `parent`, as a list of texts. -#}
{% macro json_texts(text, parent, keys) -%}
    {{ return(adapter.dispatch('json_texts', 'agent_warehouse')(text, parent, keys)) }}
{%- endmacro %}

{% macro duckdb__json_texts(text, parent, keys) -%}
    try(json_extract_string({{ text }}, [
        {%- for key in keys %}'$.{{ parent }}."{{ key }}"'{{ ', ' if not loop.last }}{% endfor -%}
    ]))
{%- endmacro %}

{% macro spark__json_texts(text, parent, keys) -%}
    transform(
        array({{ agent_warehouse.spark__parse_json(text, {parent: {}.fromkeys(keys, 'string')}) }}['{{ parent }}']),
        holder -> array({% for key in keys %}holder['{{ key }}']{{ ', ' if not loop.last }}{% endfor %})
    )[0]
{%- endmacro %}


{#- A JSON array as a list of texts. Null if it is anything else. -#}
{% macro json_list(text) -%}
    {{ return(adapter.dispatch('json_list', 'agent_warehouse')(text)) }}
{%- endmacro %}

{% macro duckdb__json_list(text) %}try(json_transform({{ text }}, '["string"]')){% endmacro %}
{% macro spark__json_list(text) %}{{ agent_warehouse.spark_from_json(text, 'array<string>') }}{% endmacro %}


{#- A JSON object as a map of texts. Null if it is anything else. -#}
{% macro json_map(text) -%}
    {{ return(adapter.dispatch('json_map', 'agent_warehouse')(text)) }}
{%- endmacro %}

{% macro duckdb__json_map(text) %}try(json_transform({{ text }}, '"map(string, string)"')){% endmacro %}
{% macro spark__json_map(text) %}{{ agent_warehouse.spark_from_json(text, 'map<string, string>') }}{% endmacro %}


{#- JSON text with its keys sorted, and without white space or the keys whose value is null. -#}
{% macro canonical_json(text) -%}
    {% set null_keys = agent_warehouse.text_literal(',"[^"\\\\]*":null|"[^"\\\\]*":null,?') %}
    {{ return(adapter.dispatch('canonical_json', 'agent_warehouse')(text, null_keys)) }}
{%- endmacro %}

{% macro duckdb__canonical_json(text, dropped) -%}
    regexp_replace(try(json_normalize({{ text }})), {{ dropped }}, '', 'g')
{%- endmacro %}

{% macro spark__canonical_json(text, dropped) -%}
    regexp_replace(to_json(try_parse_json({{ text }})), {{ dropped }}, '')
{%- endmacro %}
