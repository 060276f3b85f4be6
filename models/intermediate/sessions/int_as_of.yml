models:
  - name: int_as_of
    description: One row, with the latest time at which an idle session has closed.
    columns:
      - name: closed_through
        description: Null while no idle session has closed.
