models:
  - name: evaluator_agreement
    description: >
      One row per evaluator, origin, score name and source of the scores, comparing them on the
      sessions that have both. A session is rated good when its scores of that name average above
      the middle of their scale. Classifiers other than session_safety are left out.
      Against users' scores a built-in signal is judged blind, as if it had not seen them.
    columns:
      - name: evaluator_name
        data_type: string
        description: As in evaluator_results.
      - name: origin
        data_type: string
        description: As in evaluator_results.
      - name: score_name
        data_type: string
        description: The Score Name that it is compared with. Null for scores that had none.
      - name: evaluation_source
        data_type: string
        description: Who gave the scores, `user` or `reviewer`.
      - name: compared_count
        data_type: bigint
        description: Sessions that were both judged and rated.
      - name: unjudged_count
        data_type: bigint
        description: Rated sessions on which the evaluator gave null.
      - name: both_good_count
        data_type: bigint
        description: Sessions that the evaluator and people both found good.
      - name: both_bad_count
        data_type: bigint
        description: Sessions that both found bad.
      - name: missed_count
        data_type: bigint
        description: Sessions that the evaluator found good and people found bad.
      - name: false_alarm_count
        data_type: bigint
        description: Sessions that the evaluator found bad and people found good.
      - name: agreement_share
        data_type: double
        description: >
          The share of compared sessions on which they agree, from 0 to 1. Null if none was
          compared.
      - name: balanced_accuracy
        data_type: double
        description: >
          The mean of the agreement on sessions rated good and on those rated bad. Guessing gives
          0.5. Null unless there are both.
