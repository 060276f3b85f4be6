models:
  - name: int_imported_results
    description: One row per session and evaluator that the server or the customer ran. The latest wins.
