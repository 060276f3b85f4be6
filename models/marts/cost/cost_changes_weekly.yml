models:
  - name: cost_changes_weekly
    description: >
      One row per week after the first, with the change in spend from the week before split into
      four effects that add up to it. Unpriced calls are left out, and so is a week if neither it nor
      the one before had a priced call.
    columns:
      - name: week_date
        data_type: date
        description: The week's first date, in the reporting time zone.
      - name: call_count
        data_type: bigint
        description: Calls with a known cost in the week, cost top-ups left out.
      - name: previous_call_count
        data_type: bigint
        description: The same in the week before.
      - name: cost_usd
        data_type: double
        description: Spend in the week.
      - name: previous_cost_usd
        data_type: double
        description: Spend in the week before.
      - name: change_usd
        data_type: double
        description: The difference between the two.
      - name: volume_effect_usd
        data_type: double
        description: The part due to more or fewer calls.
      - name: model_mix_effect_usd
        data_type: double
        description: The part due to calls moving between models.
      - name: tokens_per_call_effect_usd
        data_type: double
        description: The part due to longer or shorter prompts and answers, and to cache hits.
      - name: price_effect_usd
        data_type: double
        description: The part due to paying more or less for the same tokens.
      - name: is_complete
        data_type: boolean
        description: Whether the events span both weeks.
