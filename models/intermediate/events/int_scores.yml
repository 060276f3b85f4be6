models:
  - name: int_scores
    description: One row per score from a person, scaled from 0 to 1 where its scale is known.
    columns:
      - name: score_fraction
        description: The score from 0, the worst, to 1. Null if its scale is unknown or it lies outside it.

unit_tests:
  - name: a_score_is_judged_only_on_a_known_scale
    model: int_scores
    given:
      - input: ref('int_event_order')
        rows: []
      - input: ref('stg_events')
        format: csv
        rows: |
          _line_id,event_kind,score_name,score_value
          1,score,thumbs,0
          2,score,thumbs,1
          3,score,stars,1
          4,score,stars,5
    expect:
      rows:
        - {_line_id: 1, is_negative: true}
        - {_line_id: 2, is_negative: false}
        - {_line_id: 3, is_negative: null}
        - {_line_id: 4, is_negative: null}
