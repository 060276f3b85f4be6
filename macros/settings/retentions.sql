{#- The var `retentions`, checked and with its defaults filled in. -#}
{% macro retentions() %}
    {% set asked = {'event': '[Agent] User Message', 'where': 'not is_delegated'} %}
    {% set defaults = [
        {'name': 'asked_again', 'period': 'week', 'start': asked, 'return': asked, 'breakdown': 'agent_id'},
        {
            'name': 'after_first_session',
            'period': 'week',
            'start': {'event': '[Agent] Session Record'},
            'return': asked,
            'breakdown': "case is_task_completed when true then 'completed' when false then 'failed' end",
        },
    ] %}
    {% set retentions = checked_definitions('Retention', var('retentions', defaults), ['start', 'return'], {
        'period': ['day', 'week', 'month'],
        'clock': ['calendar', 'rolling'],
        'cohort': ['first', 'every'],
        'mode': ['return_on', 'on_or_after'],
        'breakdown': '',
    }) %}
    {% for retention in retentions %}
        {% for field in ('start', 'return') %}
            {% do retention.update({field: event_filter(retention.place ~ ', ' ~ field, retention[field])}) %}
        {% endfor %}
    {% endfor %}
    {{ return(retentions) }}
{% endmacro %}
