models:
  - name: base_duplicates
    description: >
      One row per line that repeats an earlier one, and per OpenTelemetry event or cut CSV row that
      a later load replaced. Lines repeat each other if they share a type, a session (else a person)
      and an insert id or uuid; with neither id, if their whole content is equal.
    columns:
      - name: _load_id
        description: The load that brought the repeat.
      - name: _line_id
        description: The line that arrived later. Null if no one line of that load replaced it.
      - name: dropped_line_id
        description: The copy that is not used. It is the later one, unless the copies disagree.
