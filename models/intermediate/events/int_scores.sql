{{ config(materialized='tracked_table') }}

with

scores as (

    select
        _line_id,
        score_name,
        lower(score_name) as scale_name,
        score_value,
        coalesce(evaluation_source, 'user') as evaluation_source
    from {{ ref('stg_events') }}
    where event_kind = 'score'

),

event_order as (

    select * from {{ ref('int_event_order') }}

),

-- A 1 is a thumbs-up only if no score of that name was ever anything but 0 to 1.
scales as (

    select
        {% for scale_end, by_default in [('worst', 0), ('best', 1)] %}
            coalesce(
                {{ configured_scale_end('scale_name', scale_end) }},
                case when min(score_value) >= 0 and max(score_value) <= 1 then {{ by_default }} end
            ) as {{ scale_end }},
        {% endfor %}
        scale_name
    from scores
    group by scale_name

),

scaled as (

    select
        scores._line_id,
        event_order.session_id,
        event_order.event_number,
        scores.score_name,
        scores.evaluation_source,
        case
            when
                scores.score_value between least(scales.worst, scales.best)
                and greatest(scales.worst, scales.best)
                -- Rounded, so that the middle of any scale is exactly a half.
                then round(abs(scores.score_value - scales.worst) / abs(scales.best - scales.worst), 12)
        end as score_fraction
    from scores
    left join scales on scores.scale_name is not distinct from scales.scale_name
    left join event_order on scores._line_id = event_order._line_id

)

select
    *,
    score_fraction < 0.5 as is_negative
from scaled
