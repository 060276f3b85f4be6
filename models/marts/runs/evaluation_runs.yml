models:
  - name: evaluation_runs
    description: One row per saved evaluation run. Only `archived_at` changes afterwards.
    columns:
      - name: run_id
        data_type: int
        description: The run's key, counted from 1.
      - name: run_name
        data_type: string
        description: The name that it was given. Several runs may share one.
      - name: created_at
        data_type: timestamp
        description: When it ran, in UTC.
      - name: parameters
        data_type: string
        description: Its filters, metrics and thresholds, as JSON.
        config: {meta: {free_text: true}}
      - name: notes
        data_type: string
        description: What it left out or inferred, a line for each. Null if nothing.
        config: {meta: {free_text: true}}
      - name: record_count
        data_type: bigint
        description: The sessions that it scored.
      - name: required_label
        data_type: string
        description: The label that --require asked for. Null if the run was no gate.
      - name: has_passed
        data_type: boolean
        description: Whether the gate was passed. Null if the run was no gate.
      - name: copied_from_run_id
        data_type: int
        description: The run that this is a copy of. Null for an original.
      - name: archived_at
        data_type: timestamp
        description: When it was archived, in UTC. Null if it is not.
