models:
  - name: feedback_scores
    description: One row per score from a user or a reviewer, tied to its session and message.
    columns:
      - name: session_id
        data_type: string
        description: '{{ doc("session_id") }}'
      - name: event_number
        data_type: int
        description: '{{ doc("event_number") }}'
      - name: user_id
        data_type: string
        description: '{{ doc("user_id") }}'
      - name: agent_id
        data_type: string
        description: '{{ doc("agent_id") }}'
      - name: agent_version
        data_type: string
        description: '{{ doc("agent_version") }}'
      - name: customer_org_id
        data_type: string
        description: '{{ doc("customer_org_id") }}'
      - name: environment
        data_type: string
        description: '{{ doc("environment") }}'
      - name: context
        data_type: map(string, string)
        description: '{{ doc("context") }}'
      - name: event_date
        data_type: date
        description: '{{ doc("event_date") }}'
      - name: occurred_at
        data_type: timestamp
        description: '{{ doc("occurred_at") }}'
      - name: score_name
        data_type: string
        description: >
          What was rated, such as user-feedback. Scales differ, so aggregate by this. Null if not
          sent.
      - name: score_value
        data_type: double
        description: The rating, as sent. Null if it was not a number.
      - name: score_fraction
        data_type: double
        description: >
          The rating scaled from 0 (worst) to 1. Null if the scale is unknown or the value is off
          it.
      - name: is_negative
        data_type: boolean
        description: The rating is below the middle of its scale. Null where score_fraction is.
      - name: evaluation_source
        data_type: string
        description: user or reviewer.
      - name: target_type
        data_type: string
        description: message or session. Null if not sent.
      - name: target_id
        data_type: string
        description: The Message ID or Session ID that was rated. Null if not sent.
      - name: target_event_number
        data_type: int
        description: >
          The rated message's place in its session. Null for a session, or a message that has not
          arrived.
      - name: target_turn_number
        data_type: int
        description: The rated message's turn. Null likewise.
      - name: comment
        data_type: string
        description: The rater's remark. Null if there was none.
        config: {meta: {free_text: true}}
