{{ config(materialized='by_session') }}

{% set token_columns = [
    'input_tokens', 'output_tokens', 'counted_tokens', 'billed_tokens',
    'reasoning_tokens', 'cache_read_tokens', 'cache_creation_tokens',
] %}

with

events as (

    select
        *,
        event_kind in ('ai_response', 'embedding') as is_model_call
    from {{ ref('stg_events') }}
    where {{ changed_rows() }}

),

-- No call starts a turn. Without that filter DuckDB would hash the wide side of the join instead.
event_order as (

    select * from {{ ref('int_event_order') }}
    where not starts_turn and {{ changed_rows() }}

),

prices as (

    select * from {{ ref('int_model_prices') }}

),

calls as (

    select
        _line_id,
        session_id,
        coalesce(trace_id, session_id) as trace_id,
        coalesce(invocation_id, message_id, span_id) as call_id,
        event_kind as call_kind,
        is_model_call,
        is_cost_top_up,
        occurred_at,
        user_id,
        agent_id,
        parent_agent_id,
        agent_version,
        customer_org_id,
        environment,
        git_sha,
        prompt_id,
        context_json,
        provider,
        model_name,
        model_tier,
        tool_name,
        latency_ms,
        ttfb_ms,
        has_failed,
        error_type,
        finish_reason,
        was_cached,
        -- An agent's span repeats the tokens of the calls inside it.
        {% for tokens in token_columns %}
            case when is_model_call then {{ tokens }} end as {{ tokens }},
        {% endfor %}
        cost_usd as reported_cost_usd
    from events
    where
        is_model_call
        or event_kind = 'tool_call'
        or (cost_usd is not null and is_sdk_event and event_kind <> 'score')

),

counted as (

    select
        *,
        coalesce(input_tokens, 0) as prompt_tokens,
        coalesce(cache_read_tokens, 0) as read_tokens,
        coalesce(cache_creation_tokens, 0) as written_tokens,
        coalesce(input_tokens, 0) + coalesce(output_tokens, 0) + coalesce(counted_tokens, 0) > 0
            as has_tokens
    from calls

),

priced as (

    select
        counted.*,
        prices.priced_model,
        -- Older SDKs wrote 0 where they knew no price.
        counted.reported_cost_usd > 0
        or (counted.reported_cost_usd = 0 and (counted.was_cached or not counted.has_tokens))
            as has_reported_cost,
        case
            when counted.billed_tokens is not null
                then (
                    greatest(0, counted.prompt_tokens - counted.read_tokens - counted.written_tokens)
                    * prices.input_usd_per_mtok
                    + counted.read_tokens * prices.cache_read_usd_per_mtok
                    + counted.written_tokens * prices.cache_write_usd_per_mtok
                    + coalesce(counted.output_tokens, 0) * prices.output_usd_per_mtok
                ) / 1e6
        end as list_cost_usd,
        case
            when counted.billed_tokens is not null
                then (
                    counted.read_tokens * (prices.input_usd_per_mtok - prices.cache_read_usd_per_mtok)
                    - counted.written_tokens * (prices.cache_write_usd_per_mtok - prices.input_usd_per_mtok)
                ) / 1e6
        end as cache_savings_usd
    from counted
    left join prices
        on
            counted.model_name = prices.model_name
            and counted.provider is not distinct from prices.provider
            and cast(counted.occurred_at as date) >= prices.valid_from
            and cast(counted.occurred_at as date) < prices.valid_to
            and counted.prompt_tokens between prices.min_input_tokens and prices.max_input_tokens

)

select
    {{ all_except('priced', [
        'is_model_call', 'counted_tokens', 'billed_tokens', 'prompt_tokens', 'read_tokens',
        'written_tokens', 'has_tokens', 'has_reported_cost',
    ]) }},
    event_order.event_number,
    event_order.turn_number,
    priced.counted_tokens as total_tokens,
    case when priced.has_reported_cost then priced.reported_cost_usd else priced.list_cost_usd end
        as cost_usd,
    case
        when priced.has_reported_cost then 'reported'
        when priced.list_cost_usd is not null then 'list'
        -- A call that failed before it used a token leaves nothing out of the total.
        when priced.has_failed and not priced.has_tokens then null
        when priced.is_model_call then 'unpriced'
    end as cost_source
from priced
left join event_order on priced._line_id = event_order._line_id
