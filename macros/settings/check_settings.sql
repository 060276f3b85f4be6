{#- Checks on vars. `place` says where a mistake is to be found. -#}

{% macro refuse_setting(place, problem) %}
    {% do exceptions.raise_compiler_error(place ~ ': ' ~ problem) %}
{% endmacro %}


{#- The entry with its defaults filled in. A default that is a list is a choice, led by the default. -#}
{% macro checked_fields(place, entry, required, defaults) %}
    {% set known = required + defaults | list %}
    {% if entry is not mapping %}
        {% do refuse_setting(place, 'expected the fields ' ~ required | join(', ') ~ ', not ' ~ entry) %}
    {% endif %}
    {% for field in entry if field not in known %}
        {% do refuse_setting(place, 'unknown field ' ~ field ~ '. Use ' ~ known | join(', ')) %}
    {% endfor %}
    {% for field in required if entry.get(field) in (none, '', []) %}
        {% do refuse_setting(place, field ~ ' is required') %}
    {% endfor %}

    {% set checked = dict(entry) %}
    {% for field, default in defaults.items() %}
        {% set is_choice = default is sequence and default is not string and default %}
        {% if entry.get(field) is none %}
            {% do checked.update({field: default[0] if is_choice else default}) %}
        {% elif is_choice %}
            {% do checked.update({field: entry[field] | string | trim | lower}) %}
            {% if checked[field] not in default %}
                {% do refuse_setting(
                    place, field ~ ' must be one of ' ~ default | join(', ') ~ ', not ' ~ entry[field]
                ) %}
            {% endif %}
        {% elif default is string and entry[field] is not string %}
            {% do refuse_setting(place, field ~ ' must be text, not ' ~ entry[field]) %}
        {% endif %}
    {% endfor %}
    {{ return(checked) }}
{% endmacro %}


{% macro checked_list(place, entries) %}
    {% if entries is string or entries is mapping or entries is not sequence %}
        {% do refuse_setting(place, 'expected a list, not ' ~ entries) %}
    {% endif %}
    {{ return(entries) }}
{% endmacro %}


{#- The checked entries of a var, each with its `place`. -#}
{% macro checked_definitions(noun, entries, required, defaults) %}
    {% set definitions = {} %}
    {% for entry in checked_list('The var ' ~ noun | lower ~ 's', entries or []) %}
        {% set place = noun ~ ' ' ~ (entry.name if entry is mapping and entry.name else loop.index) %}
        {% set definition = checked_fields(place, entry, ['name'] + required, defaults) %}
        {% if definition.name | string in definitions %}
            {% do refuse_setting(place, 'name is used twice') %}
        {% endif %}
        {% do definitions.update({definition.name | string: dict(definition, place=place)}) %}
    {% endfor %}
    {{ return(definitions.values() | list) }}
{% endmacro %}
