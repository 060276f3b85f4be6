models:
  - name: int_agent_chains
    description: One row per session with delegation, with its longest chain of agents.
