with

calls as (

    select
        *,
        -- Some senders give only a total.
        coalesce(input_tokens, total_tokens - coalesce(output_tokens, 0), 0) as prompt_tokens,
        total_tokens is not null or is_cost_top_up as is_counted,
        -- An answer from a cache may still report its tokens.
        case when was_cached and cost_usd = 0 then 0 else 1 end as billed_share
    from {{ ref('calls') }}

),

prices as (

    select * from {{ ref('int_model_prices') }}

),

data_range as (

    select * from {{ ref('data_range') }}

),

usage as (

    select
        {{ period_start('week', 'event_date') }} as week_date,
        provider,
        model_name,
        count(*) filter (where not is_cost_top_up) as call_count,
        {{ exact_sum('cost_usd') }} as cost,
        {{ exact_sum('case when is_counted then cost_usd end') }} as counted_cost,
        sum(billed_share * greatest(
            0, prompt_tokens - coalesce(cache_read_tokens, 0) - coalesce(cache_creation_tokens, 0)
        )) as uncached,
        coalesce(sum(billed_share * cache_read_tokens), 0) as cache_read,
        coalesce(sum(billed_share * cache_creation_tokens), 0) as cache_written,
        coalesce(sum(billed_share * output_tokens), 0) as generated
    from calls
    where cost_usd is not null
    group by {{ period_start('week', 'event_date') }}, provider, model_name

),

rates as (

    select
        *,
        row_number() over (
            partition by provider, model_name order by valid_from desc, min_input_tokens asc
        ) as recency
    from prices
    where input_usd_per_mtok > 0

),

-- Each kind of token is weighed by a rate that stays the same from week to week. So longer answers
-- or fewer cache hits count as more tokens, and only a real change of price counts as price.
weighed as (

    select
        usage.week_date,
        usage.provider,
        usage.model_name,
        usage.call_count,
        usage.cost,
        -- Calls that give a cost and no tokens are taken to have paid the others' price.
        coalesce(usage.cost / nullif(usage.counted_cost, 0), 1) * (
            usage.uncached * coalesce(rates.input_usd_per_mtok, 1)
            + usage.cache_read * coalesce(rates.cache_read_usd_per_mtok, 1)
            + usage.cache_written * coalesce(rates.cache_write_usd_per_mtok, 1)
            + usage.generated * coalesce(rates.output_usd_per_mtok, 1)
        ) as tokens
    from usage
    left join rates
        on
            usage.model_name = rates.model_name
            and usage.provider is not distinct from rates.provider
            and rates.recency = 1

),

paired as (

    select
        coalesce(this_week.week_date, last_week.week_date + 7) as week_date,
        coalesce(this_week.call_count, 0) as call_count,
        coalesce(this_week.cost, 0) as cost,
        coalesce(last_week.call_count, 0) as previous_call_count,
        coalesce(last_week.cost, 0) as previous_cost,
        -- This week's calls at last week's cost per call. A new model has only its own.
        coalesce(this_week.call_count * last_week.cost / nullif(last_week.call_count, 0), this_week.cost, 0)
            as at_previous_call_cost,
        nullif(this_week.tokens, 0) * last_week.cost / nullif(last_week.tokens, 0) as at_previous_price
    from weighed as this_week
    full join weighed as last_week
        on
            this_week.week_date = last_week.week_date + 7
            and coalesce(this_week.provider, '') = coalesce(last_week.provider, '')
            and coalesce(this_week.model_name, '') = coalesce(last_week.model_name, '')

),

-- From last week's spend to this week's, changing one thing at a time.
stages as (

    select
        week_date,
        cast(sum(call_count) as bigint) as call_count,
        cast(sum(previous_call_count) as bigint) as previous_call_count,
        {{ exact_sum('previous_cost') }} as previous_cost_usd,
        coalesce(
            sum(call_count) * {{ exact_sum('previous_cost') }} / nullif(sum(previous_call_count), 0),
            {{ exact_sum('at_previous_call_cost') }}
        ) as with_new_volume,
        {{ exact_sum('at_previous_call_cost') }} as with_new_mix,
        {{ exact_sum('coalesce(at_previous_price, at_previous_call_cost)') }} as with_new_tokens,
        {{ exact_sum('cost') }} as cost_usd
    from paired
    group by week_date

)

select
    stages.week_date,
    stages.call_count,
    stages.previous_call_count,
    stages.cost_usd,
    stages.previous_cost_usd,
    round(stages.cost_usd - stages.previous_cost_usd, 10) as change_usd,
    round(stages.with_new_volume - stages.previous_cost_usd, 10) as volume_effect_usd,
    round(stages.with_new_mix - stages.with_new_volume, 10) as model_mix_effect_usd,
    round(stages.with_new_tokens - stages.with_new_mix, 10) as tokens_per_call_effect_usd,
    round(stages.cost_usd - stages.with_new_tokens, 10) as price_effect_usd,
    stages.week_date - 7 >= data_range.first_date
    and stages.week_date + 7 <= data_range.last_date as is_complete
from stages
cross join data_range
where
    stages.week_date > data_range.first_date
    and stages.week_date <= data_range.last_date
