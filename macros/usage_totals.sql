{#-
    Tokens and cost over a group of calls, the same way for a turn, a trace and a session.
    Embeddings add to the cost but not to the tokens.
-#}
{% macro usage_totals() -%}
    {%- for tokens in ['input_tokens', 'output_tokens', 'total_tokens'] %}
        cast(sum({{ tokens }}) filter (where call_kind = 'ai_response') as bigint) as {{ tokens }},
    {%- endfor %}
    {{ exact_sum('reported_cost_usd') }} as reported_cost_usd,
    {{ exact_sum('cost_usd') }} as cost_usd,
    count(*) filter (where cost_source = 'unpriced') as unpriced_call_count
{%- endmacro %}
