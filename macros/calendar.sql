{#- Every day, week and month boundary in the marts goes through these two. -#}

{% macro reporting_date(timestamp) %}
    {% set given = (var('reporting_timezone', none) or 'UTC') | string | trim %}
    {% if given | upper == 'UTC' %}
        {{ return('cast(' ~ timestamp ~ ' as date)') }}
    {% endif %}
    {% for zone in modules.pytz.all_timezones if zone | lower == given | lower %}
        {{ return('cast(' ~ in_time_zone(timestamp, zone) ~ ' as date)') }}
    {% endfor %}
    {% do refuse_setting(
        'reporting_timezone', "'" ~ given ~ "' is not a time zone. Use a name such as Europe/Paris."
    ) %}
{% endmacro %}


{#- The first date of the day, week or month that a date is in. -#}
{% macro period_start(period, date) %}
    {%- set weekdays = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'] -%}
    {%- set first_weekday = (var('week_starts_on', none) or 'monday') | string | trim | lower -%}
    {%- if first_weekday not in weekdays -%}
        {%- do refuse_setting('week_starts_on', 'expected one of ' ~ weekdays | join(', ')) -%}
    {%- endif -%}
    {%- set shift = weekdays.index(first_weekday) if period == 'week' else 0 -%}

    {%- if period == 'day' -%}
        {{ date }}
    {%- elif shift -%}
        (cast(date_trunc('week', {{ date }} - {{ shift }}) as date) + {{ shift }})
    {%- else -%}
        cast(date_trunc('{{ period }}', {{ date }}) as date)
    {%- endif -%}
{% endmacro %}
