{#- A property's text as the type that its column declares. Null if it does not fit. -#}
{% macro typed(column, text) -%}
    {%- if column.name == 'message_text' -%}
        {{ message_text(text) }}
    {%- elif column.data_type == 'string' -%}
        nullif({{ 'lower(' ~ text ~ ')' if column.meta.lower_case else text }}, '')
    {%- elif column.data_type == 'boolean' -%}
        case when {{ text }} is not null then try_cast(trim({{ text }}) as boolean)
        {{- ' else false' if column.meta.absent_is_false }} end
    {%- elif column.data_type == 'timestamp' -%}
        {{ time_from_number(time_number(text)) }}
    {%- elif column.data_type == 'string[]' -%}
        {{ json_list(text) }}
    {%- else -%}
        {{ parse_number(text, column.data_type, column.meta.signed) }}
    {%- endif -%}
{%- endmacro %}


{#-
    An id or a time, unless it is a data frame's gap. Spark puts a bare NaN in quotation marks.
    privacy/erased.py reads ids in the same way.
-#}
{% macro envelope_text(sent, key) -%}
    case when {{ sent }}['{{ key }}'] not in ('', 'NA', 'NaN', '"NaN"') then {{ sent }}['{{ key }}'] end
{%- endmacro %}


{#- pandas turns whole numbers into floats if their column has a gap. -#}
{% macro envelope_id(sent, key) -%}
    {%- set id = envelope_text(sent, key) -%}
    case
        when {{ sent }}['{{ key }}'] like '%.0'
            then coalesce(nullif(regexp_extract({{ id }}, '^([0-9]+)[.]0$', 1), ''), {{ id }})
        else {{ id }}
    end
{%- endmacro %}


{#- The bound keeps out NaN, infinity and values whose sums would overflow. -#}
{% macro parse_number(text, data_type, is_signed) -%}
    {%- set number = to_number(text) -%}
    case
        when {{ number }} between {{ '-1e13' if is_signed else 0 }} and 1e13
            {%- if data_type == 'bigint' %} and {{ number }} = floor({{ number }}){% endif %}
            then cast({{ number }} as {{ data_type }})
    end
{%- endmacro %}


{#- Older SDKs cut a message into up to eight fields. -#}
{% macro message_chunks() %}
    {{ return(['c0', 'c1', 'c2', 'c3', 'c4', 'c5', 'c6', 'c7']) }}
{% endmacro %}


{% macro message_text(message) -%}
    coalesce(nullif({{ message }}['text'], ''), nullif(concat_ws(''
        {%- for chunk in message_chunks() %}, {{ message }}['{{ chunk }}']{% endfor %}), ''))
{%- endmacro %}
