{#- The code that stores a model's rows on DuckDB and records its state, in one transaction. -#}

{% macro duckdb__write_job(strategy, code, is_incremental, changed, state) %}
    {% set rows = code if model.language == 'sql' else 'select * from ' ~ python_rows() %}
    {% set statements = write_statements(strategy, rows, is_incremental, changed, state) %}
    {{ return({
        'language': model.language,
        'code': statements | join(';\n') if model.language == 'sql'
            else python_job(code, is_incremental, changed, statements),
    }) }}
{% endmacro %}


{% macro write_statements(strategy, rows, is_incremental, changed, state) %}
    {% set rows = '(\n' ~ rows ~ '\n)' %}
    {% set insert = 'insert into ' ~ this ~ ' by name select * from ' ~ rows %}
    {% set record = record_state(state.definition, "'" ~ state.revision ~ "'", state.load_id) %}

    {% if strategy == 'view' %}
        {{ return(([] if is_incremental else ['create or replace view ' ~ this ~ ' as ' ~ rows]) + record) }}

    {% elif strategy == 'append_only' %}
        {% set newest = '(select coalesce(max(_load_id), 0) from ' ~ this ~ ')' %}
        {{ return(
            ([] if is_incremental else [create_declared_table()])
            + [insert]
            + record_state(state.definition, 'cast(' ~ newest ~ ' as string)', newest)
        ) }}

    {% elif strategy == 'by_key' %}
        {% set revision = "'" ~ invocation_id ~ "'" %}
        {% if not is_incremental %}
            {{ return(
                ['create or replace table ' ~ this ~ ' as ' ~ rows] + record_state(state.definition, revision)
            ) }}
        {% endif %}
        {% set key = config.require('unique_key') %}
        {% set key = key if key is string else key | join(', ') %}
        {{ return([
            'create temp table new_rows as ' ~ rows,
            'delete from ' ~ this ~ ' where (' ~ key ~ ') in (select ' ~ key ~ ' from new_rows)',
            'insert into ' ~ this ~ ' by name select * from new_rows',
        ] + record_state(state.definition, revision, condition='exists (select * from new_rows)')
          + ['drop table new_rows']) }}

    {% elif is_incremental and strategy != 'table' %}
        {{ return(['delete from ' ~ this ~ ' where ' ~ changed, insert] + record) }}
    {% endif %}

    {% if model.columns.values() | selectattr('meta.compression', 'defined') | list %}
        {{ return(['drop table if exists ' ~ this, create_declared_table(), insert] + record) }}
    {% endif %}
    {{ return(['create or replace table ' ~ this ~ ' as ' ~ rows] + record) }}
{% endmacro %}


{#- The table that the model's YAML declares. DuckDB takes a compression only in such a list. -#}
{% macro create_declared_table() %}
    create table {{ this }} (
        {%- for column in model.columns.values() %}
            {{ column.name }} {{ column.data_type }}
            {%- if column.meta.compression %} using compression {{ column.meta.compression }}{% endif %}
            {{- ',' if not loop.last }}
        {%- endfor %}
    )
{% endmacro %}


{#- The name under which those statements find a Python model's rows. -#}
{% macro python_rows() %}
    {{ return(this.identifier ~ '__rows') }}
{% endmacro %}


{% macro python_job(code, is_incremental, changed, statements) -%}
{{ code }}

from agent_warehouse.engine.duck import DuckDBEngine
from agent_warehouse.engine.job import run_model


def model(dbt, session, function=model):
    run_model(
        function,
        dbt,
        session,
        is_incremental={{ is_incremental }},
        changed_rows={{ tojson(changed) }},
        write=lambda rows: DuckDBEngine(session).write(
            rows, {{ tojson(python_rows()) }}, {{ tojson(statements) }}
        ),
    )


def materialize(frame, session):
    """dbt-duckdb calls this next, but run_model has written the rows."""
{% endmacro %}
