models:
  - name: int_tool_definitions
    description: One row per load, Tool Definitions Hash and text of the definitions sent with it.
