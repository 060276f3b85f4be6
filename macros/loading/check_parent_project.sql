{#- Stops before any model runs if the project or the database around these models would lose data. -#}
{% macro check_parent_project() %}
    {% if execute %}
        {% set models = graph.nodes.values()
            | selectattr('resource_type', 'eq', 'model') | selectattr('package_name', 'eq', 'agent_warehouse') | list %}
        {% do agent_warehouse.check_records_are_kept(models) %}
        {% do agent_warehouse.check_refs_are_own(models) %}
        {% if target.type == 'duckdb' %}
            {% do agent_warehouse.check_names_are_free(models) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{#- A parent's `+materialized` overrules even a model's own config. -#}
{% macro check_records_are_kept(models) %}
    {% for node in models if node.name in ('raw_lines', 'llm_answers') or node.name.startswith('evaluation_run') %}
        {% if node.config.materialized not in ('append_only', 'created_once') %}
            {% do exceptions.raise_compiler_error(
                'materialized: ' ~ node.config.materialized ~ ' would erase what agent_warehouse stores in '
                ~ node.name ~ ". In dbt_project.yml, put +materialized under your own project's name."
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{#- By default dbt resolves a package's ref to the parent's model of that name. -#}
{% macro check_refs_are_own(models) %}
    {% set names = models | map(attribute='name') | list %}
    {% for node in models %}
        {% for input in node.depends_on.nodes if input.split('.')[1] != 'agent_warehouse' %}
            {% if input.split('.')[2] in names %}
                {% do exceptions.raise_compiler_error(
                    "agent_warehouse would read your " ~ input.split('.')[2] ~ ' in place of its own. In '
                    ~ 'dbt_project.yml, set the flag require_ref_searches_node_package_before_root: true.'
                ) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{#- Until the first load, a table that has a model's name and no state is someone else's. -#}
{% macro check_names_are_free(models) %}
    {% set built = agent_warehouse.read_states(models | map(attribute='unique_id') | list) %}
    {% if 'model.agent_warehouse.raw_lines' not in built %}
        {% set taken = run_query(
            "select lower(table_catalog || '.' || table_schema || '.' || table_name) from information_schema.tables"
        ).columns[0].values() %}
        {% for node in models
            if node.unique_id not in built and node.config.materialized.startswith(('tracked_', 'by_')) %}
            {% if [node.database, node.schema, node.alias] | join('.') | lower in taken %}
                {% do exceptions.raise_compiler_error(
                    'agent_warehouse would replace your ' ~ node.schema ~ '.' ~ node.alias
                    ~ '. Rename it, or build into another schema or file.'
                ) %}
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}
