{#-
    The incremental rule, for every model:

    1. If its definition has changed, it is rebuilt whole. Vars are compiled into the SQL and
       definitions include those above them, so a new price or setting reaches all history.
    2. Otherwise, if none of its inputs has changed, it is left alone.
    3. Otherwise it takes in the loads that its inputs have and it has not.

    A model counts from its own state, so it catches up after a failure or a --select.
-#}

{% macro plan_model(strategy) %}
    {% set states = read_states([model.unique_id] + model.depends_on.nodes) %}
    {% set existing = load_cached_relation(this) %}
    {% set stored = states.get(model.unique_id, {}) if existing else {} %}
    {% set code = without_file_name(compiled_code) %}
    {% set wanted = wanted_state(strategy, code, states) %}

    {% if strategy == 'append_only' %}
        {% set is_incremental = existing is not none %}
    {% else %}
        {% set is_incremental = stored.definition == wanted.definition and not should_full_refresh() %}
    {% endif %}

    {% set always_runs = strategy in ('append_only', 'by_key') %}
    {% if is_incremental and not always_runs and stored.revision == wanted.revision %}
        {{ return({'language': 'sql', 'code': 'select 1', 'strategy': strategy, 'outcome': 'up to date'}) }}
    {% endif %}

    {% if not is_incremental %}
        {% if config.get('contract').enforced %}
            {% do get_assert_columns_equivalent(code) %}
        {% endif %}
        {% if existing and existing.is_view != (strategy == 'view') %}
            {% do adapter.drop_relation(existing) %}
        {% endif %}
    {% endif %}

    {% set changed = changed_rows_since(strategy, stored.load_id or 0) if is_incremental else 'true' %}
    {% set outcome = 'updated' if is_incremental and strategy != 'table' else 'built' %}
    {% set job = adapter.dispatch('write_job', 'agent_warehouse')(
        strategy, code.replace(changed_rows(), changed), is_incremental, changed, wanted
    ) %}
    {{ return(dict(job, strategy=strategy, outcome=outcome)) }}
{% endmacro %}


{% macro wanted_state(strategy, code, states) %}
    {#- dbt writes the file's name into a Python model, and a renamed file holds the same rows. -#}
    {% set code = code.replace('database = "' ~ this.database ~ '"', '') %}
    {% set definitions, revisions, load_ids = [strategy, code, model.config.meta.release], [], [] %}
    {% for node_id in model.depends_on.nodes | sort %}
        {#- Nothing is known of an input that keeps no state, so it counts as changed. -#}
        {% set input = states.get(node_id, {'revision': invocation_id, 'load_id': none}) %}
        {% do definitions.append(input.definition) %}
        {% do revisions.append(input.revision) %}
        {% if input.load_id is not none %}
            {% do load_ids.append(input.load_id | int) %}
        {% endif %}
    {% endfor %}
    {#- These two work out for themselves what is stale, whatever has changed around them. -#}
    {% if strategy in ('append_only', 'by_key') %}
        {% set definitions = [strategy, model.checksum.checksum, model.config.meta.release] %}
    {% endif %}
    {% set definition = local_md5(definitions | join('|')) %}
    {{ return({
        'definition': definition,
        'revision': local_md5(definition ~ revisions | join),
        'load_id': load_ids | min if load_ids else none,
    }) }}
{% endmacro %}


{#- In a by_load or by_session model, the condition that keeps the rows to be built. -#}
{% macro changed_rows() %}
    {{- return('true /* changed rows */') -}}
{% endmacro %}


{% macro changed_rows_since(strategy, load_id) %}
    {% if strategy == 'by_load' %}
        {{ return('_load_id > ' ~ load_id) }}
    {% elif strategy == 'by_session' %}
        {{ return(changed_sessions_since(load_id)) }}
    {% endif %}
    {{ return('true') }}
{% endmacro %}


{#-
    Sessions go by their hashes. Null has one too, so the events that have no session are rebuilt
    together. A few are listed, since only a list lets a scan skip the other sessions' rows.
-#}
{% macro changed_sessions_since(load_id) %}
    {% set most_listed = 2000 %}
    {% set changes = 'select distinct ' ~ quick_hash('changes.session_id') ~ ' from '
        ~ graph.nodes['model.agent_warehouse.int_session_changes'].relation_name
        ~ ' as changes where changes._load_id > ' ~ load_id %}
    {% set few = run_query(changes ~ ' limit ' ~ (most_listed + 1)).columns[0].values() %}
    {% set hashes = few | join(', ') if 0 < few | length <= most_listed else changes %}
    {{ return(quick_hash('session_id') ~ ' in (' ~ hashes ~ ')') }}
{% endmacro %}


{#- DuckDB names a database after its file. Views that spell it out would break in a copy. -#}
{% macro without_file_name(code) %}
    {% set is_ambiguous = this.database == target.schema %}
    {#- A Python model's code escapes the quotes. -#}
    {% set prefix = '\\\\?"' ~ modules.re.escape(this.database or '') ~ '\\\\?"[.]' %}
    {{ return(code if is_ambiguous or not this.database else modules.re.sub(prefix, '', code)) }}
{% endmacro %}


{% macro finish_model(plan) %}
    {% if plan.language == 'sql' %}
        {% do adapter.commit() %}
    {% endif %}
    {% do store_raw_result('main', message=plan.outcome, code=plan.outcome, rows_affected=none) %}
    {% set relation = this.incorporate(type='view' if plan.strategy == 'view' else 'table') %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}
