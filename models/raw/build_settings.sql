{{ config(materialized='tracked_view') }}

{#- Read only at run time, or dbt would parse this file again whenever they change. -#}
{%- set settings = {} %}
{%- if execute %}
    {%- set judged_with = graph.nodes['model.agent_warehouse.int_judgements'].config.meta.variables %}
    {%- do settings.update(invocation_args_dict.get('vars') or {}, judged_with=fromjson(judged_with)) %}
{%- endif %}

select {{ text_literal(toyaml(settings)) }} as vars
