name: agent_warehouse
version: &release 0.2.3
config-version: 2
require-dbt-version: [">=1.11.0", "<1.12.0"]
profile: agent_warehouse

test-paths: [tests/dbt]

flags:
  send_anonymous_usage_stats: false
  # A test that compares models runs only when all of them are selected.
  indirect_selection: cautious

on-run-start:
  - >-
    {{- agent_warehouse.check_format_version() -}}
    {{- agent_warehouse.create_build_state() -}}
    {{- agent_warehouse.check_parent_project() -}}
on-run-end:
  - "{{ agent_warehouse.load_summary() }}"

models:
  agent_warehouse:
    +materialized: tracked_view
    # Python models call code that dbt cannot see, so each release rebuilds what it derived.
    +meta: {release: *release}
    raw:
      +schema: raw
      +materialized: append_only
      +meta:
        # The variables come last: dbt parses the project again when one that it read has changed.
        loads_sample: >-
          {{ (
            target.profile_name == 'agent_warehouse'
            and target.path in ('demo.duckdb', 'demo.spark')
            and not env_var('AGENT_EVENTS', '')
            and not env_var('AGENT_WAREHOUSE', '')
          ) | as_bool }}
    staging:
      +schema: staging
    intermediate:
      +schema: intermediate
    evaluators:
      +schema: evaluators
    funnels:
      +schema: funnels
    marts:
      +contract: {enforced: true}

seeds:
  agent_warehouse:
    +schema: reference
    +post-hook: "{{ agent_warehouse.record_seed() }}"

# They test this project's SQL, not anyone's data, so only the test suite turns them on.
unit_tests:
  agent_warehouse:
    +enabled: "{{ (env_var('AGENT_UNIT_TESTS', '') != '') | as_bool }}"
