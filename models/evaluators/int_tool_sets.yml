models:
  - name: int_tool_sets
    description: One row per Tool Definitions Hash whose definitions any session has sent.
