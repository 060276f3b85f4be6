{#- A step, an exclusion, a start or a return: its label, and the condition that its events meet. -#}
{% macro event_filter(place, entry) %}
    {% set entry = checked_fields(
        place, {'event': entry} if entry is string else entry, ['event'], {'where': '', 'label': ''}
    ) %}
    {% if entry.event is not string %}
        {% do refuse_setting(place, 'event must be text, in quotes if it starts with [') %}
    {% endif %}
    {% set condition = 'event_type = ' ~ text_literal(entry.event) %}
    {{ return({
        'event': entry.event,
        'label': entry.label or entry.event,
        'condition': condition ~ (' and ' ~ own_sql(place ~ ', where', entry.where) if entry.where | trim else ''),
    }) }}
{% endmacro %}


{#- The user's own SQL. An engine that rejects it quotes the line, and so names its place. -#}
{% macro own_sql(place, sql) %}
    {% set label = modules.re.sub('[^\\w ,.-]', '', place) %}
    {{ return('(\n/* ' ~ label ~ ' */ ' ~ sql ~ '\n)') }}
{% endmacro %}


{#- The optional field of a definition that names a column or an expression, as text. -#}
{% macro dimension(definition, field) %}
    {% set sql = definition[field] %}
    {{ return('cast(' ~ (own_sql(definition.place ~ ', ' ~ field, sql) if sql else 'null') ~ ' as string)') }}
{% endmacro %}
