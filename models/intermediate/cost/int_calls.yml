models:
  - name: int_calls
    description: One row per call or other step with a cost, with its tokens priced.
