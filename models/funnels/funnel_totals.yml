models:
  - name: funnel_totals
    description: >
      One row per funnel and step, overall and for each segment. funnel_steps and funnel_segments
      are its two halves, and describe its columns.
