{#- Usage, spend and outcomes over a group of session_records. -#}
{% macro session_totals() -%}
    count(*) as session_count,
    cast(sum(turn_count) as bigint) as turn_count,
    cast(sum(total_tokens) as bigint) as total_tokens,
    {{ exact_sum('cost_usd') }} as cost_usd,
    cast(sum(unpriced_call_count) as bigint) as unpriced_call_count,
    count(is_task_completed) as judged_count,
    count(*) filter (where is_task_completed) as completed_count,
    avg(cast(is_task_completed as int)) as completion_rate,
    avg(cast(has_user_friction as int)) as friction_rate,
    avg(cast(has_technical_failure as int)) filter (where not is_feedback_only) as error_rate
{%- endmacro %}
