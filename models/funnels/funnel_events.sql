{#- With no funnels, one that matches nothing gives the model its columns. -#}
{% set nothing = {
    'name': '', 'order': 'this', 'window_ms': 0, 'steps': [{'condition': 'false'}], 'exclude': [],
} %}

{% for funnel in funnels() or [nothing] %}
    {% set named = (funnel.steps + funnel.exclude) | map(attribute='condition') | unique %}
    {{ 'union all' if not loop.first }}

    select
        {{ text_literal(funnel.name) }} as funnel_name,
        '{{ funnel.order }}' as step_order,
        {{ funnel.steps | length }} as step_count,
        cast({{ funnel.window_ms }} as bigint) as window_ms,
        person_id,
        {{ dimension(funnel, 'hold_constant') }} as held_value,
        {{ dimension(funnel, 'breakdown') }} as segment,
        occurred_at,
        event_rank,
        case
            {%- for step in funnel.steps %}
                when {{ step.condition }} then {{ loop.index }}
            {%- endfor %}
            else {{ funnel.steps | length + 1 }}
        end as first_step,
        cast(0 as bigint)
        {%- for step in funnel.steps %}
            + case when {{ step.condition }} then {{ 2 ** loop.index0 }} else 0 end
        {%- endfor %} as step_mask,
        coalesce({{ funnel.exclude | join(' or ', attribute='condition') or 'false' }}, false)
            as is_excluded
    from {{ ref('events') }}
    where
        person_id is not null
        {%- if funnel.hold_constant %}
            and {{ dimension(funnel, 'hold_constant') }} is not null
        {%- endif %}
        and (
            {{ named | join(' or ') }}
            {%- if funnel.order == 'exact' %}
                -- Anything else that the person does breaks the sequence.
                or event_kind not in ('session_record', 'evaluator_result')
            {%- endif %}
        )
{% endfor %}
