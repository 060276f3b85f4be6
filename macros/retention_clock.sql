{#-
    A time as a whole number on a retention's clock, so that on any clock a return's period is
    (its tick - the start's tick) / ticks_per_period, rounded down. As in Amplitude, rolling days are
    counted in hours, and rolling weeks and months in days.
-#}
{% macro retention_tick(retention, timestamp) %}
    {%- set date = reporting_date(timestamp) -%}
    {%- if retention.clock == 'rolling' and retention.period == 'day' -%}
        floor({{ epoch_ms(timestamp) }} / 3600000)
    {%- elif retention.clock == 'calendar' and retention.period == 'month' -%}
        year({{ date }}) * 12 + month({{ date }})
    {%- else -%}
        {%- set day = period_start(retention.period, date) if retention.clock == 'calendar' else date -%}
        floor({{ epoch_ms('cast(' ~ day ~ ' as timestamp)') }} / 86400000)
    {%- endif -%}
{% endmacro %}


{% macro ticks_per_period(retention) %}
    {{- return({
        'rolling': {'day': 24, 'week': 7, 'month': 30},
        'calendar': {'day': 1, 'week': 7, 'month': 1},
    }[retention.clock][retention.period]) -}}
{% endmacro %}
