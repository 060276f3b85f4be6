models:
  - name: int_event_order
    description: One row per event of a session, with its place in the session and its turn.
    columns:
      - name: session_started_at
        description: The time of the session's earliest event. Judging reads sessions in slices of it.
      - name: event_number
        description: The event's place in its session, from 1.
      - name: turn_number
        description: Its turn, from 1. Null before any person has spoken.
      - name: starts_turn
        description: The event is the message that opens its turn.

unit_tests:
  - name: a_turn_starts_only_when_a_person_speaks_anew
    model: int_event_order
    given:
      - input: ref('int_session_changes')
        rows: []
      - input: ref('int_score_sessions')
        rows: []
      - input: ref('stg_events')
        format: csv
        rows: |
          _line_id,session_id,turn_id,event_kind,is_response,is_delegated,asks_for_tool,trace_id,is_sdk_event,has_own_time
          1,burst,1,user_message,false,false,,,true,false
          2,burst,2,user_message,false,false,,,true,false
          3,burst,3,ai_response,true,false,false,,true,false
          4,burst,4,user_message,false,false,,,true,false
          5,tool_loop,1,user_message,false,false,,a,true,false
          6,tool_loop,2,ai_response,true,false,true,a,true,false
          7,tool_loop,3,user_message,false,false,,a,true,false
          8,tool_loop,4,ai_response,true,false,true,a,true,false
          9,tool_loop,5,user_message,false,false,,b,true,false
          10,set_aside,1,user_message,false,false,,,true,false
          11,set_aside,2,ai_response,true,false,false,,true,false
          12,set_aside,3,user_message,false,true,,,true,false
          13,set_aside,4,ai_response,false,false,true,,true,false
          14,set_aside,5,user_message,false,false,,,true,false
          15,background,1,ai_response,true,false,false,,true,false
    expect:
      format: csv
      rows: |
        _line_id,turn_number
        1,1
        2,1
        3,1
        4,2
        5,1
        6,1
        7,1
        8,1
        9,2
        10,1
        11,1
        12,1
        13,1
        14,2
        15,

  - name: a_step_reported_before_its_question_joins_that_turn
    model: int_event_order
    given:
      - input: ref('int_session_changes')
        rows: []
      - input: ref('int_score_sessions')
        rows: []
      - input: ref('stg_events')
        format: csv
        rows: |
          _line_id,session_id,turn_id,event_kind,is_response,is_delegated,trace_id,is_sdk_event,has_own_time
          1,s,1,user_message,false,false,a,true,false
          2,s,2,ai_response,true,false,a,true,false
          3,s,3,embedding,false,false,b,true,false
          4,s,4,user_message,false,false,b,true,false
    expect:
      rows:
        - {_line_id: 1, turn_number: 1}
        - {_line_id: 2, turn_number: 1}
        - {_line_id: 3, turn_number: 2}
        - {_line_id: 4, turn_number: 2}
