{#- The var score_scales, checked, by lower-case score name. -#}
{% macro score_scales() %}
    {% set given = var('score_scales', none) or {} %}
    {% set example = 'as in  score_scales: {csat: {worst: 1, best: 5}}' %}
    {% if given is not mapping %}
        {% do refuse_setting('score_scales', 'name each scale, ' ~ example) %}
    {% endif %}
    {% set scales = {} %}
    {% for name, scale in given.items() %}
        {% if scale.worst is not number or scale.best is not number
            or not 0 < (scale.best - scale.worst) | abs < 1e300 %}
            {% do refuse_setting('score_scales.' ~ name, 'needs two different numbers, ' ~ example) %}
        {% endif %}
        {% do scales.update({name | string | lower: scale}) %}
    {% endfor %}
    {{ return(scales) }}
{% endmacro %}


{#- The 'worst' or 'best' value that the var gives a score name. Null if it gives none. -#}
{% macro configured_scale_end(name_column, scale_end) -%}
    cast(
        {%- for name, scale in score_scales().items() %}
            {{ 'case' if loop.first }} when {{ name_column }} = {{ text_literal(name) }}
                then {{ scale[scale_end] }} {{ 'end' if loop.last }}
        {%- else %}null{% endfor %} as double)
{%- endmacro %}
