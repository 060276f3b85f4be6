-- Of the people who messaged an agent, how many got an answer, and how many upgraded within seven
-- days of their first one? docs/analytics.md shows a funnel that lets any later question count too.
with

askers as (

    select
        person_id,
        min(occurred_at) filter (where is_answer) as answered_at
    from {{ ref('events') }}
    where event_kind in ('user_message', 'ai_response') and not is_delegated
    group by person_id
    having bool_or(event_kind = 'user_message')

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
