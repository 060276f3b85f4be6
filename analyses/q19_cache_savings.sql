-- How much did prompt caching save last month, and what share of input tokens was read from cache?
select
    sum(cache_savings_usd) as cache_savings_usd,
    sum(cache_read_tokens) / nullif(sum(input_tokens), 0) as cache_read_share
from {{ ref('cost_daily') }}
where
    date_trunc('month', event_date) = (
        select date_trunc('month', ends.last_date + 1) - interval '1' month
        from {{ ref('data_range') }} as ends
    )
