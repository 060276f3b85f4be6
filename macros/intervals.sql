{#- An end of Wilson's 95% interval for a rate. `sign` is - for the lower end and + for the upper. -#}
{% macro wilson_bound(rate, n, sign) -%}
    (
        {{ rate }} + 3.841459 / (2 * {{ n }})
        {{ sign }} 1.959964 * sqrt({{ rate }} * (1 - {{ rate }}) / {{ n }} + 3.841459 / (4 * power({{ n }}, 2)))
    ) / (1 + 3.841459 / {{ n }})
{%- endmacro %}


{#- How far Newcombe's 95% interval for rate_a - rate_b reaches below it. Swap them for above. -#}
{% macro newcombe_margin(rate_a, n_a, rate_b, n_b) -%}
    sqrt(
        power({{ rate_a }} - {{ wilson_bound(rate_a, n_a, '-') }}, 2)
        + power({{ wilson_bound(rate_b, n_b, '+') }} - {{ rate_b }}, 2)
    )
{%- endmacro %}


{#-
    Half of Welch's 95% interval for a difference of means, from each mean's variance and count.
    Student's t comes from its series, which is within 0.2% from five values a side.
-#}
{% macro welch_margin(variance_a, n_a, variance_b, n_b) -%}
    {%- set variance = '(' ~ variance_a ~ ' + ' ~ variance_b ~ ')' -%}
    {%- set per_degree -%}
        (power({{ variance_a }}, 2) / ({{ n_a }} - 1) + power({{ variance_b }}, 2) / ({{ n_b }} - 1))
        / nullif(power({{ variance }}, 2), 0)
    {%- endset -%}
    coalesce(
        sqrt({{ variance }}) * (
            1.959964
            {%- for term in [2.372271, 2.822499, 2.555850, 1.589534] %}
                + {{ term }} * power({{ per_degree }}, {{ loop.index }})
            {%- endfor %}
        ),
        0
    )
{%- endmacro %}
