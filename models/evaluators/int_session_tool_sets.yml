models:
  - name: int_session_tool_sets
    description: One row per session and Tool Definitions Hash that it sent without the definitions.
