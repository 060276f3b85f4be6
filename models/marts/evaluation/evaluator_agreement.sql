{#- The evaluators whose true, or high score, is bad news. #}
{%- set problem_detectors = ['user_friction', 'data_quality', 'negative_feedback'] %}
{%- for entry in var('custom_evaluators', []) or [] if entry is mapping and entry.detects_problem %}
    {%- do problem_detectors.append(entry.name) %}
{%- endfor %}

with

results as (

    select * from {{ ref('evaluator_results') }}

),

-- Built-in signals read users' scores, so against those they answer as if there were none.
blind_results as (

    select * from {{ ref('int_judgements') }}
    where was_judged_blind

),

scores as (

    select * from {{ ref('int_scores') }}

),

ratings as (

    select
        session_id,
        score_name,
        evaluation_source,
        {{ exact_avg('score_fraction') }} > 0.5 as is_rated_high
    from scores
    where session_id is not null and score_fraction is not null
    group by session_id, score_name, evaluation_source
    -- A rating in the middle of its scale takes no side.
    having {{ exact_avg('score_fraction') }} <> 0.5

),

comparable_evaluators as (

    select
        evaluator_name,
        origin
    from results
    where output_type in ('binary', 'score') or evaluator_name = 'session_safety'
    group by evaluator_name, origin
    -- Scores that leave the range 0 to 1 are on a scale that we don't know.
    having count(*) filter (where output_type = 'score' and score not between 0 and 1) = 0

),

verdicts as (

    select
        results.session_id,
        results.evaluator_name,
        results.origin,
        case results.output_type
            when 'binary' then results.binary_label
            when 'score' then results.score >= 0.5
            else lower(results.primary_label) = 'normal'
        end as is_judged_high,
        blind_results.was_judged_blind,
        blind_results.blind_value >= 0.5 as is_judged_high_blind,
        results.evaluator_name in (
            {%- for name in problem_detectors %}
                {{ text_literal(name) }}{{ ',' if not loop.last }}
            {%- endfor %}
        ) as detects_problem
    from results
    inner join comparable_evaluators
        on
            results.evaluator_name = comparable_evaluators.evaluator_name
            and results.origin = comparable_evaluators.origin
    left join blind_results
        on
            results.session_id = blind_results.session_id
            and results.evaluator_name = blind_results.evaluator_name
            and results.origin = 'warehouse'

),

pairs as (

    select
        verdicts.evaluator_name,
        verdicts.origin,
        ratings.score_name,
        ratings.evaluation_source,
        case
            when verdicts.was_judged_blind and ratings.evaluation_source = 'user'
                then verdicts.is_judged_high_blind
            else verdicts.is_judged_high
        end <> verdicts.detects_problem as is_judged_good,
        -- A score named after an evaluator answers the same question, so it points the same way.
        ratings.is_rated_high <> (
            verdicts.detects_problem and ratings.score_name is not distinct from verdicts.evaluator_name
        ) as is_rated_good
    from verdicts
    inner join ratings on verdicts.session_id = ratings.session_id

),

counts as (

    select
        evaluator_name,
        origin,
        score_name,
        evaluation_source,
        count(is_judged_good) as compared_count,
        count(*) - count(is_judged_good) as unjudged_count,
        count(*) filter (where is_judged_good and is_rated_good) as both_good_count,
        count(*) filter (where not is_judged_good and not is_rated_good) as both_bad_count,
        count(*) filter (where is_judged_good and not is_rated_good) as missed_count,
        count(*) filter (where not is_judged_good and is_rated_good) as false_alarm_count
    from pairs
    group by evaluator_name, origin, score_name, evaluation_source

)

select
    evaluator_name,
    origin,
    score_name,
    evaluation_source,
    compared_count,
    unjudged_count,
    both_good_count,
    both_bad_count,
    missed_count,
    false_alarm_count,
    (both_good_count + both_bad_count) / nullif(compared_count, 0) as agreement_share,
    (
        both_good_count / nullif(both_good_count + false_alarm_count, 0)
        + both_bad_count / nullif(both_bad_count + missed_count, 0)
    ) / 2 as balanced_accuracy
from counts
