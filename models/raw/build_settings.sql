{{ config(materialized='tracked_view') }}

{#- Read only at run time, or dbt would parse this file again whenever they change. -#}
{%- set settings = toyaml(invocation_args_dict.get('vars') or {}) if execute else '{}' %}

select {{ text_literal(settings) }} as vars
