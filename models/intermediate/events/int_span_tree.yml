models:
  - name: int_span_tree
    description: One row per step that can nest, with its parent, its depth and its own time.
    columns:
      - name: parent_event_number
        description: Null for a root.
      - name: own_ms
        description: The step's latency less the time in which a child ran. Null if it was not measured.
