models:
  - name: funnel_events
    description: >
      One row per funnel and event that bears on it, with a bit in `step_mask` for each step that
      the event matches. `held_value` and `segment` are null where the funnel does not set them.
