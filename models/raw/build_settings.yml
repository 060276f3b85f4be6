models:
  - name: build_settings
    description: >
      One row, with what the last build was given from outside the project, so that a command
      such as `erase` can build again without changing any number.
    columns:
      - name: vars
        description: >
          The vars from `--vars` or `--config`, as YAML. `judged_with` holds the evaluators' vars
          wherever they were set, so that `evaluate` knows them too.
