models:
  - name: funnel_attempts
    description: >
      One row per funnel, person, held value and step that their furthest attempt reached.
      `ms_from_previous` is null at step 1.
