{{ config(materialized='by_load') }}

{#- Of the copies of an event, the first in this order is kept, whichever was loaded first. #}
{% set preference = [
    'lacks_insert_id', 'may_be_cut', 'shortness', 'age', 'occurred_at', '_content_hash', '_line_id',
] %}

{#- One form of an event has only its insert id, another only its uuid, and a third has both. #}
{% set identities = {'insert_id': 'coalesce(insert_id, _content_id)', 'uuid': 'uuid'} %}

with

-- A CSV file's last row may be cut short if no line break ends it. See landing/open_rows.py.
readings as (

    select
        {% for name in ['open_line_id', 'open_size', 'cut_line_id', 'whole_line_id'] %}
            cast({{ json_text('manifest', '$.' ~ name) }} as bigint) as {{ name }},
        {% endfor %}
        _load_id
    from {{ ref('raw_lines') }}
    where kind = 'file'

),

open_rows as (

    select distinct
        open_line_id,
        open_size
    from readings

),

{% for name, identity in identities.items() %}

    new_{{ name }}s as (

        select {{ quick_hash(identity) }} as identity_hash
        from {{ ref('base_events') }}
        where {{ identity }} is not null and {{ changed_rows() }}

    ),

    -- A cheap first pass, so that only the few ids that may be repeats are sorted.
    suspect_{{ name }}s as (

        select identity_hash
        from new_{{ name }}s
        group by identity_hash
        having count(*) > 1

        union all

        select {{ quick_hash(identity) }} as identity_hash
        from {{ ref('base_events') }}
        where
            not ({{ changed_rows() }})
            and {{ quick_hash(identity) }} in (select ids.identity_hash from new_{{ name }}s as ids)

    ),

{% endfor %}

suspects as (

    {% for name, identity in identities.items() %}
        select
            _line_id,
            _load_id,
            {{ identity }} as identity,
            -- Senders that count their own ids repeat one another's.
            coalesce(session_id, user_id, device_id) as sender,
            event_type,
            insert_id is null as lacks_insert_id,
            occurred_at,
            _content_hash
        from {{ ref('base_events') }}
        where
            {{ quick_hash(identity) }} in (select ids.identity_hash from suspect_{{ name }}s as ids)
            and reject_reason is null
            and _otel_trace_id is null
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

doubted as (

    select
        suspects.*,
        open_rows.open_line_id is not null as may_be_cut,
        -- Of two such rows the longer is more nearly whole, or else the later.
        coalesce(-open_rows.open_size, 0) as shortness,
        coalesce(-open_rows.open_line_id, 0) as age
    from suspects
    left join open_rows on suspects._line_id = open_rows.open_line_id

),

copies as (

    select
        _line_id,
        _load_id,
        {{ struct_of(preference) }} as this_copy,
        min({{ struct_of(preference) }}) over (
            partition by identity, sender, event_type
            order by _line_id
            rows between unbounded preceding and 1 preceding
        ) as best_earlier_copy
    from doubted

),

-- A trace that gains a span is turned into events again, and these replace its earlier ones.
renditions as (

    select
        _otel_trace_id,
        _load_id,
        lag(_load_id) over (partition by _otel_trace_id order by _load_id) as replaced_load_id
    from {{ ref('base_events') }}
    where _otel_trace_id is not null
    group by _otel_trace_id, _load_id

),

duplicates as (

    select
        _load_id,
        _line_id,
        greatest(this_copy, best_earlier_copy)['_line_id'] as dropped_line_id
    from copies
    where
        best_earlier_copy is not null
        -- It may be the id that was cut, and a dropped line cannot be brought back.
        and not (
            this_copy['may_be_cut'] and best_earlier_copy['may_be_cut']
            and this_copy['occurred_at'] <> best_earlier_copy['occurred_at']
        )

    union all

    select
        _load_id,
        whole_line_id as _line_id,
        cut_line_id as dropped_line_id
    from readings
    where cut_line_id is not null

    union all

    select
        renditions._load_id,
        null as _line_id,
        events._line_id as dropped_line_id
    from renditions
    inner join {{ ref('base_events') }} as events
        on
            renditions._otel_trace_id = events._otel_trace_id
            and renditions.replaced_load_id = events._load_id

)

select distinct
    _load_id,
    _line_id,
    dropped_line_id
from duplicates
where {{ changed_rows() }}
