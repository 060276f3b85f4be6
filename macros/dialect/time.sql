{% macro epoch_ms(timestamp) -%}
    {{ return(adapter.dispatch('epoch_ms', 'agent_warehouse')(timestamp)) }}
{%- endmacro %}

{% macro duckdb__epoch_ms(timestamp) %}epoch_ms({{ timestamp }}){% endmacro %}
{% macro spark__epoch_ms(timestamp) %}unix_millis({{ timestamp }}){% endmacro %}


{#- Milliseconds since 1970, which may be fractional, as a timestamp. -#}
{% macro from_epoch_ms(number) -%}
    {{ return(adapter.dispatch('from_epoch_us', 'agent_warehouse')('cast(round((' ~ number ~ ') * 1e3) as bigint)')) }}
{%- endmacro %}

{% macro duckdb__from_epoch_us(number) %}make_timestamp({{ number }}){% endmacro %}
{% macro spark__from_epoch_us(number) %}timestamp_micros({{ number }}){% endmacro %}


{#-
    A written date and time as epoch milliseconds. UTC unless it names a zone; null if unreadable.
    Landing rewrites `time` and `event_time` as ISO text. The other formats are for the times that it
    does not look at, such as the upload time and Evaluated At.
-#}
{% macro written_time_ms(text) -%}
    {{ return(adapter.dispatch('written_time_ms', 'agent_warehouse')(text)) }}
{%- endmacro %}

{% macro duckdb__written_time_ms(text) -%}
    coalesce(
        {#- A plain cast would drop the zone without applying it. #}
        case
            when regexp_matches({{ text }}, ':\d\d[.\d]* *[-+A-Za-z]')
                then epoch_ms(try(cast(regexp_replace({{ text }}, ' +([-+]\d)', '\1') as timestamptz)))
            else epoch_ms(try_cast({{ text }} as timestamp))
        end,
        epoch_ms(try_strptime(regexp_replace({{ text }}, ' (GMT|UTC)$', ''), [
            '%Y-%m-%d %I:%M:%S %p', '%a, %d %b %Y %H:%M:%S', '%d %b %Y %H:%M:%S',
            '%b %d, %Y %H:%M:%S', '%b %d, %Y %I:%M:%S %p', '%Y%m%dT%H%M%SZ'
        ]))
    )
{%- endmacro %}

{% macro spark__written_time_ms(text) -%}
    unix_millis(coalesce(
        {#- A cast takes a time alone for today's, and wants dashes, and seconds before a zone. #}
        case when {{ text }} rlike r'^ *\d{4}[-/]\d+[-/]\d' then try_cast(
            regexp_replace(
                regexp_replace({{ text }}, r'^ *(\d{4})[-/](\d+)[-/](\d+)(?:( ) +)?', '$1-$2-$3$4'),
                r'(\d[T ]\d+:\d\d)(?=[-+Z])', '$1:00'
            ) as timestamp
        ) end
        {%- for format in [
            'yyyy-M-d h:mm:ss a', 'd MMM yyyy H:mm:ss',
            'MMM d, yyyy H:mm:ss', 'MMM d, yyyy h:mm:ss a', "yyyyMMdd'T'HHmmss'Z'",
        ] %},
        try_to_timestamp(regexp_replace({{ text }}, '^\\w{3}, | (GMT|UTC)$', ''), "{{ format }}")
        {%- endfor %}
    ))
{%- endmacro %}


{#- A UTC timestamp as the wall-clock time in a zone. -#}
{% macro in_time_zone(timestamp, zone) -%}
    {{ return(adapter.dispatch('in_time_zone', 'agent_warehouse')(timestamp, zone)) }}
{%- endmacro %}

{% macro duckdb__in_time_zone(timestamp, zone) -%}
    timezone('{{ zone }}', timezone('UTC', {{ timestamp }}))
{%- endmacro %}

{% macro spark__in_time_zone(timestamp, zone) -%}
    from_utc_timestamp({{ timestamp }}, '{{ zone }}')
{%- endmacro %}
