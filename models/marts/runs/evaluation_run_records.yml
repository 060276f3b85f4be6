models:
  - name: evaluation_run_records
    description: One row per run and session that it scored.
    columns:
      - name: run_id
        data_type: int
        description: The run.
      - name: session_id
        data_type: string
        description: The session.
      - name: expected_calls
        data_type: string
        description: The reference's calls for the session, as JSON. Null without --reference.
        config: {meta: {free_text: true}}
