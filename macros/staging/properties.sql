{#- The SQL that follows from the properties listed in base_events.yml and stg_events.yml. -#}

{% macro properties_of(model_name) %}
    {% set columns = graph.nodes['model.agent_warehouse.' ~ model_name].columns if execute else {} %}
    {{ return(columns.values() | selectattr('meta.property', 'defined') | list) }}
{% endmacro %}


{#- Everything is read as text, so that a value of the wrong type can be told from an absent one. -#}
{% macro event_shape() %}
    {% set properties = {}.fromkeys(properties_of('base_events') | map(attribute='meta.property'), 'string') %}
    {% do properties.update({'$llm_message': {}.fromkeys(['text'] + message_chunks(), 'string')}) %}
    {% set shape = {}.fromkeys([
        'event_type', 'user_id', 'device_id', 'insert_id', '$insert_id', 'uuid',
        'time', 'event_time', 'client_event_time', 'server_upload_time',
    ], 'string') %}
    {% do shape.update({'event_properties': properties}) %}
    {{ return(shape) }}
{% endmacro %}


{#- A typed column for each property that SDKs send. `sent` is the struct of their texts. -#}
{% macro sdk_columns(sent) %}
    {%- for column in properties_of('base_events') %}
        {{ typed(column, sent ~ "['" ~ column.meta.property ~ "']") }} as {{ column.name }}
        {{- ',' if not loop.last }}
    {%- endfor %}
{% endmacro %}


{#- The texts of the properties that only a server writes, as one list. -#}
{% macro server_values(payload) -%}
    {% set names = properties_of('stg_events') | map(attribute='meta.property') | list %}
    {{- json_texts(payload, 'event_properties', names) }}
{%- endmacro %}


{#- A typed column for each text in that list. -#}
{% macro server_columns(values) %}
    {%- for column in properties_of('stg_events') %}
        {{ typed(column, nth(values, loop.index)) }} as {{ column.name }}{{ ',' if not loop.last }}
    {%- endfor %}
{% endmacro %}


{#- As arguments of concat_ws: the names of the properties that were sent and fit no type. -#}
{% macro misfit_properties(sent, values) -%}
    {%- for column in properties_of('base_events') if column.data_type != 'string' %}
        {{ name_if_misfit(column, sent ~ "['" ~ column.meta.property ~ "']", column.name) }},
    {%- endfor %}
    case when {{ values }} is not null then nullif(concat_ws(';'
        {%- for column in properties_of('stg_events') %}
            {%- if column.data_type != 'string' %}
                {%- set text = nth(values, loop.index) %},
                {{ name_if_misfit(column, text, typed(column, text)) }}
            {%- endif %}
        {%- endfor %}
    ), '') end
{%- endmacro %}


{% macro name_if_misfit(column, text, value) -%}
    case when {{ text }} <> '' and {{ value }} is null then '{{ column.meta.property }}' end
{%- endmacro %}


{#- The events of one kind, with the properties that belong to that kind. -#}
{% macro events_of_kind(events, kind) -%}
{%- set properties = properties_of('base_events') + properties_of('stg_events') -%}
select
    _line_id,
    event_type,
    occurred_at,
    user_id,
    device_id,
    insert_id
    {%- for column in properties if kind in column.meta.get('events', [kind]) %},
    {{ column.name }}
    {%- endfor %}
from {{ events }}
where event_kind = '{{ kind }}'
{%- endmacro %}
