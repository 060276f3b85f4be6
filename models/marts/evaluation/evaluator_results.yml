models:
  - name: evaluator_results
    description: >
      One row per session, evaluator and origin. This warehouse judges closed sessions only. A
      result whose value is null was not judged, and its rationale says why.
    columns:
      - name: session_id
        data_type: string
        description: The session that was judged.
      - name: evaluator_name
        data_type: string
        description: >
          A built-in signal, a custom evaluator, or the name that an imported result came with.
      - name: origin
        data_type: string
        description: >
          `warehouse` if judged here. `imported` if the server or the customer's enrichments said
          it, in which case the latest result is kept.
      - name: output_type
        data_type: string
        description: >
          `binary`, `classification` or `score`. Null where a python evaluator that declares none
          returned nothing.
      - name: binary_label
        data_type: boolean
        description: A binary evaluator's answer. Null for other evaluators, and if not judged.
      - name: primary_label
        data_type: string
        description: >
          A classifier's best label. For task_completion, the degree of success; for data_quality,
          the check that fired. Null if there is none.
      - name: secondary_labels
        data_type: string[]
        description: Further labels that apply, the best first. Null if there are none.
      - name: selection_mode
        data_type: string
        description: >
          Whether a classifier gives a `single` label or `multiple` ones. Null for other evaluators.
      - name: score
        data_type: double
        description: >
          A scoring evaluator's answer, on the evaluator's own scale. Null if it gave none.
      - name: rationale
        data_type: string
        description: Why the evaluator said so, or why it could not say. Null if it gave no reason.
        config: {meta: {free_text: true}}
      - name: evidence
        data_type: string
        description: >
          A short quote with secrets masked, or a pointer to an event. Null if there is none.
        config: {meta: {free_text: true}}
      - name: evidence_event_number
        data_type: int
        description: >
          The event_number, in transcripts, of the event that shows it best. Null if none does, and
          for an imported result.
      - name: evaluator_model
        data_type: string
        description: The language model that judged. Null if none did.
      - name: evaluator_version
        data_type: string
        description: Changes when the evaluator does. Null if an imported result named none.
      - name: evaluation_source
        data_type: string
        description: >
          `ai` for any automatic evaluator, `customer` for enrichments, else as imported. Null if an
          imported result named none.
      - name: _evaluated_at
        data_type: timestamp
        description: When the result was reached, in UTC.
