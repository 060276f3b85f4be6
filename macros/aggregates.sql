{#- Aggregates whose every digit is the same on each engine, in any order of rows. -#}

{#- Adds whole numbers of a small unit. The default suits dollars; use fewer decimals for larger values. -#}
{% macro exact_sum(value, decimals=10) -%}
    (sum(round(({{ value }}) * 1e{{ decimals }})) / 1e{{ decimals }})
{%- endmacro %}


{#- Divides before it scales back, so that equal values have the same mean however many there are. -#}
{% macro exact_avg(value, decimals=6) -%}
    (avg(round(({{ value }}) * 1e{{ decimals }})) / 1e{{ decimals }})
{%- endmacro %}


{#- Interpolated between the two nearest values. -#}
{% macro percentile(value, percent) -%}
    round(percentile_cont({{ percent / 100 }}) within group (order by {{ value }}), 6)
{%- endmacro %}
