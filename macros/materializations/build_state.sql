{#-
    build_state has a row for each model, written in the same transaction as the model's rows:

    definition  a hash of the model's code and settings, and of every model's above it
    revision    a hash that changes whenever the model's rows may have
    load_id     the newest load that the model, and every model above it, has taken in

    Spark has no transactions. There the adapter keeps each state in a file, seeds' included.
-#}

{% macro build_state() %}
    {{ return(api.Relation.create(target.database, target.schema ~ '_raw', 'build_state')) }}
{% endmacro %}


{% macro create_build_state() %}
    {% do adapter.dispatch('create_build_state', 'agent_warehouse')() %}
{% endmacro %}

{% macro spark__create_build_state() %}{% endmacro %}

{% macro duckdb__create_build_state() %}
    {% if execute %}
        {% set state = agent_warehouse.build_state() %}
        {% do run_query('create schema if not exists ' ~ state.without_identifier()) %}
        {% do run_query(
            'create table if not exists ' ~ state
            ~ ' (node_id string, definition string, revision string, load_id int)'
        ) %}
    {% endif %}
{% endmacro %}


{% macro read_states(node_ids) %}
    {{ return(adapter.dispatch('read_states', 'agent_warehouse')(node_ids)) }}
{% endmacro %}

{% macro spark__read_states(node_ids) %}{{ return(adapter.read_states(node_ids)) }}{% endmacro %}

{% macro duckdb__read_states(node_ids) %}
    {% set states = {} %}
    {% for row in run_query(
        "select * from " ~ agent_warehouse.build_state()
        ~ " where node_id in ('" ~ node_ids | join("', '") ~ "')"
    ) %}
        {% do states.update({row.node_id: row.dict()}) %}
    {% endfor %}
    {{ return(states) }}
{% endmacro %}


{#- The statements that record a state. The last three arguments are SQL. -#}
{% macro record_state(definition, revision, load_id=none, condition='true') %}
    {% set state = agent_warehouse.build_state() %}
    {{ return([
        "delete from " ~ state ~ " where node_id = '" ~ model.unique_id ~ "' and " ~ condition,
        "insert into " ~ state ~ " select '" ~ model.unique_id ~ "', '" ~ definition ~ "', "
            ~ revision ~ ", " ~ ('null' if load_id is none else load_id) ~ " where " ~ condition,
    ]) }}
{% endmacro %}


{% macro record_seed() %}
    {{ return(adapter.dispatch('record_seed', 'agent_warehouse')()) }}
{% endmacro %}

{% macro spark__record_seed() %}{% endmacro %}

{% macro duckdb__record_seed() %}
    {% if execute %}
        {% set checksum = model.checksum.checksum %}
        {{ agent_warehouse.record_state(checksum, "'" ~ checksum ~ "'") | join(';\n') }}
    {% endif %}
{% endmacro %}
