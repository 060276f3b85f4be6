# Two models in one file, because they read the same vars.
models:
  - name: int_judgements
    description: >
      One row per closed session and evaluator, and one per tool call under the evaluator name
      `tool_calls`. This is the only model that reads every session's text. A row with no
      evaluator_version is retired: its evaluator was removed, or its session is open again.
    config:
      materialized: by_key
      unique_key: [session_id, evaluator_name]
      tags: [judges]
      meta:
        variables: &variables >-
          {{ tojson({
            'custom_evaluators': var('custom_evaluators', []),
            'agent_scopes': var('agent_scopes', {}),
            'config_dir': var('config_dir', ''),
          }) }}

  - name: llm_answers
    description: >
      One row per time that an llm judge was asked about a session. It is the judges' cache, so
      --full-refresh keeps it.
    config:
      materialized: append_only
      tags: [judges]
      meta:
        variables: *variables
    columns:
      - {name: _load_id, data_type: int, description: Counts the builds that asked anything.}
      - {name: session_id, data_type: string}
      - {name: evaluator_name, data_type: string}
      - {name: evaluator_version, data_type: string}
      - {name: _fingerprint, data_type: string}
      - {name: _evaluated_at, data_type: timestamp}
      - {name: evaluator_model, data_type: string}
      - {name: output_type, data_type: string}
      - {name: selection_mode, data_type: string}
      - {name: binary_label, data_type: boolean}
      - {name: primary_label, data_type: string}
      - {name: secondary_labels, data_type: "string[]"}
      - {name: score, data_type: double}
      - {name: rationale, data_type: string}
      - {name: evidence, data_type: string}
      - {name: evidence_event_number, data_type: int}
      - {name: is_final, data_type: boolean, description: False if the call failed.}
