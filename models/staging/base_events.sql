{{ config(materialized='by_load') }}

with

lines as (

    select
        _line_id,
        _load_id,
        loaded_at,
        cast(null as string) as _otel_trace_id,
        payload
    from {{ ref('raw_lines') }}
    where kind = 'event' and {{ changed_rows() }}

    union all

    select
        _line_id,
        _load_id,
        loaded_at,
        trace_id as _otel_trace_id,
        payload
    from {{ ref('base_otel_events') }}
    where {{ changed_rows() }}

),

parsed as (

    select
        *,
        {{ parse_json('payload', event_shape()) }} as sent
    from lines

),

envelopes as (

    select
        _line_id,
        _load_id,
        _otel_trace_id,
        loaded_at,
        payload,
        sent is not null as is_json,
        sent['event_properties'] as sent_properties,
        nullif(trim(sent['event_type']), '') as event_type,
        {{ envelope_id('sent', 'user_id') }} as user_id,
        {{ envelope_id('sent', 'device_id') }} as device_id,
        coalesce({{ envelope_text('sent', 'insert_id') }}, {{ envelope_text('sent', '$insert_id') }})
            as insert_id,
        {{ envelope_text('sent', 'uuid') }} as uuid,
        coalesce(
            {{ envelope_text('sent', 'event_time') }},
            {{ envelope_text('sent', 'time') }},
            sent['client_event_time']
        ) as time_text,
        sent['server_upload_time'] as upload_time_text
    from parsed

),

typed as (

    select
        *,
        lower(event_type) as lower_type,
        {{ time_number('time_text') }} as time_number,
        {{ sdk_columns('sent_properties') }}
    from envelopes

),

classified as (

    select
        *,
        {{ time_from_number('time_number') }} as own_time,
        case
            when lower_type not like '[agent]%' then 'product'
            when lower_type = '[agent] user message' then 'user_message'
            when lower_type = '[agent] ai response' then 'ai_response'
            when lower_type = '[agent] tool call' then 'tool_call'
            when lower_type = '[agent] embedding' then 'embedding'
            when lower_type = '[agent] span' and span_kind = 'llm' then 'ai_response'
            when lower_type = '[agent] span' and span_kind = 'tool' then 'tool_call'
            when lower_type = '[agent] span' then 'span'
            when lower_type = '[agent] session end' then 'session_end'
            when lower_type = '[agent] session enrichment' then 'session_enrichment'
            -- Only people's feedback is a score: the server once sent rubric results this way.
            when lower_type = '[agent] score' and evaluation_source = 'ai' then 'evaluator_result'
            when lower_type = '[agent] score' then 'score'
            when lower_type = '[agent] session record' then 'session_record'
            when lower_type = '[agent] evaluator result' then 'evaluator_result'
            when lower_type = '[agent] topic classification' then 'evaluator_result'
            when lower_type = '[agent] cluster assignment' then 'evaluator_result'
            when lower_type is not null then 'other_agent'
        end as event_kind
    from typed

),

extended as (

    select
        *,
        case
            when event_kind in ('product', 'other_agent')
                then {{ json_text('payload', '$.event_properties') }}
        end as properties_json,
        case
            when event_kind in ('session_record', 'evaluator_result')
                then {{ server_values('payload') }}
        end as _server_values
    from classified

)

select
    {{ all_except('extended', [
        'loaded_at', 'payload', 'is_json', 'sent_properties', 'lower_type',
        'time_text', 'upload_time_text', 'time_number', 'own_time',
    ]) }},
    coalesce(
        own_time, {{ time_from_number(time_number('upload_time_text')) }}, loaded_at
    ) as occurred_at,
    own_time is not null as has_own_time,
    coalesce(message_text, tool_input, tool_output, input_state, output_state) is not null
        as has_content,
    case
        when not is_json then 'not valid JSON'
        when event_type is null then 'no event_type'
    end as reject_reason,
    case
        when insert_id is null and uuid is null then md5({{ canonical_json('payload') }})
    end as _content_id,
    {{ quick_hash('user_id, sent_properties, properties_json, _server_values') }} as _content_hash,
    nullif(concat_ws(
        ';',
        case when time_text <> '' and own_time is null then 'time' end,
        {{ misfit_properties('sent_properties', '_server_values') }}
    ), '') as _invalid_properties
from extended
