-- Of the people who messaged an agent, how many got an answer, and how many upgraded within seven
-- days of their first one? docs/analytics.md shows a funnel that lets any later question count too.
with

questions as (

    select
        person_id,
        min(occurred_at) as asked_at
    from {{ ref('events') }}
    where event_kind = 'user_message' and not is_delegated
    group by person_id

),

-- A greeting that came before the first question is no answer.
askers as (

    select
        questions.person_id,
        min(answers.occurred_at) filter (where answers.occurred_at >= questions.asked_at) as answered_at
    from questions
    left join {{ ref('events') }} as answers on questions.person_id = answers.person_id and answers.is_answer
    group by questions.person_id

)

select
    count(distinct askers.person_id) as asked_count,
    count(distinct askers.person_id) filter (where askers.answered_at is not null) as answered_count,
    count(distinct upgrades.person_id) as upgraded_count
from askers
left join {{ ref('events') }} as upgrades
    on
        askers.person_id = upgrades.person_id
        and upgrades.event_type = 'Plan Upgraded'
        and upgrades.occurred_at between askers.answered_at and askers.answered_at + interval '7' day
