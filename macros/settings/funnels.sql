{#- The var `funnels`, checked and with its defaults filled in. -#}
{% macro funnels() %}
    {% set default = {
        'name': 'asked_to_came_back',
        'window_hours': 7 * 24,
        'breakdown': 'agent_id',
        'steps': [
            {'label': 'Asked', 'event': '[Agent] User Message', 'where': 'not is_delegated'},
            {'label': 'Answered', 'event': '[Agent] AI Response', 'where': 'is_answer'},
            {'label': 'Completed', 'event': '[Agent] Session Record', 'where': 'is_task_completed'},
            {'label': 'Came back', 'event': '[Agent] User Message', 'where': 'not is_delegated'},
        ],
    } %}
    {% set funnels = checked_definitions('Funnel', var('funnels', [default]), ['steps'], {
        'order': ['this', 'any', 'exact'],
        'window_hours': 24,
        'hold_constant': '',
        'breakdown': '',
        'exclude': [],
    }) %}

    {% for funnel in funnels %}
        {% set steps, exclusions = [], [] %}
        {% for step in checked_list(funnel.place ~ ', steps', funnel.steps) %}
            {% do steps.append(event_filter(funnel.place ~ ', step ' ~ loop.index, step)) %}
        {% endfor %}
        {% for exclusion in checked_list(funnel.place ~ ', exclude', funnel.exclude) %}
            {% do exclusions.append(event_filter(funnel.place ~ ', exclude ' ~ loop.index, exclusion)) %}
        {% endfor %}

        {#- A step is a bit of a bigint, and any order tries every set of steps that share an event. -#}
        {% if steps | length > 60 %}
            {% do refuse_setting(funnel.place, 'steps can have at most 60 entries') %}
        {% endif %}
        {% for event, alike in steps | groupby('event') if funnel.order == 'any' and alike | length > 10 %}
            {% do refuse_setting(funnel.place, 'in any order, at most 10 steps can be ' ~ event) %}
        {% endfor %}
        {% set hours = funnel.window_hours | float(0) %}
        {% if not 0 < hours <= 366 * 24 %}
            {% do refuse_setting(
                funnel.place, 'window_hours must be above 0 and at most 8784, not ' ~ funnel.window_hours
            ) %}
        {% endif %}
        {% do funnel.update(steps=steps, exclude=exclusions, window_ms=(hours * 3600000) | round | int) %}
    {% endfor %}
    {{ return(funnels) }}
{% endmacro %}
