models:
  - name: session_records
    description: >
      One row per session, open or closed, computed from all its events however late they came.
    columns:
      - name: session_id
        data_type: string
        description: >
          The session's key: its Session ID.
      - name: user_id
        data_type: string
        description: '{{ doc("user_id") }}'
      - name: device_id
        data_type: string
        description: The first device that the session showed. Null if none.
      - name: person_id
        data_type: string
        description: '{{ doc("person_id") }}'
      - name: session_date
        data_type: date
        description: The day of the first event, in the reporting time zone.
      - name: started_at
        data_type: timestamp
        description: When the first event was reported, in UTC.
      - name: ended_at
        data_type: timestamp
        description: >
          When the last activity was reported, in UTC. Scores and enrichments are not activity.
      - name: duration_ms
        data_type: bigint
        description: Milliseconds from started_at to ended_at.
      - name: is_closed
        data_type: boolean
        description: The session has ended or timed out. Only closed sessions are judged.
      - name: closed_at
        data_type: timestamp
        description: When it closed, in UTC. Null while it is open.
      - name: close_reason
        data_type: string
        description: explicit_close or timeout. Null while it is open.
      - name: root_agent_name
        data_type: string
        description: The agent that the session entered through. Null if no event named an agent.
      - name: agent_version
        data_type: string
        description: '{{ doc("agent_version") }}'
      - name: agent_chain_depth
        data_type: int
        description: Agents on the longest chain of delegation; 1 without any.
      - name: agent_chain
        data_type: string[]
        description: The agents on that chain, in order. Null without delegation.
      - name: customer_org_id
        data_type: string
        description: '{{ doc("customer_org_id") }}'
      - name: environment
        data_type: string
        description: '{{ doc("environment") }}'
      - name: locale
        data_type: string
        description: The user's language and region. Null if not sent.
      - name: git_sha
        data_type: string
        description: '{{ doc("git_sha") }}'
      - name: prompt_id
        data_type: string
        description: '{{ doc("prompt_id") }}'
      - name: privacy_mode
        data_type: string
        description: >
          full, metadata_only or customer_enriched: as sent, else going by what the events hold.
          Null with nothing to go by.
      - name: session_replay_id
        data_type: string
        description: The link to a session replay. Null if not sent.
      - name: tags
        data_type: string[]
        description: The first tags sent. Null if none were.
      - name: context
        data_type: map(string, string)
        description: '{{ doc("context") }}'
      - name: event_count
        data_type: bigint
        description: '{{ doc("event_count") }}'
      - name: turn_count
        data_type: bigint
        description: '{{ doc("turn_count") }}'
      - name: ai_response_count
        data_type: bigint
        description: '{{ doc("ai_response_count") }}'
      - name: tool_call_count
        data_type: bigint
        description: '{{ doc("tool_call_count") }}'
      - name: score_count
        data_type: bigint
        description: Scores from users and reviewers.
      - name: is_feedback_only
        data_type: boolean
        description: >
          Whether only scores name the session, as when feedback arrives for one that is older than
          the export. Error rates and version comparisons leave it out.
      - name: regeneration_count
        data_type: bigint
        description: Messages that asked for the last answer again.
      - name: edit_count
        data_type: bigint
        description: Messages that were edited and sent again.
      - name: models_used
        data_type: string[]
        description: The models that answered, sorted.
      - name: input_tokens
        data_type: bigint
        description: '{{ doc("input_tokens") }}'
      - name: output_tokens
        data_type: bigint
        description: '{{ doc("output_tokens") }}'
      - name: total_tokens
        data_type: bigint
        description: '{{ doc("total_tokens") }}'
      - name: reported_cost_usd
        data_type: double
        description: '{{ doc("reported_cost_usd") }}'
      - name: cost_usd
        data_type: double
        description: '{{ doc("cost_usd") }}'
      - name: unpriced_call_count
        data_type: bigint
        description: '{{ doc("unpriced_call_count") }}'
      - name: avg_latency_ms
        data_type: double
        description: The mean latency of the responses that were measured. Null if none was.
      - name: technical_error_count
        data_type: bigint
        description: '{{ doc("technical_error_count") }}'
      - name: has_technical_failure
        data_type: boolean
        description: At least one event failed.
      - name: user_score
        data_type: double
        description: >
          The mean of the user's scores, each scaled from 0 (worst) to 1. Null without a score on a
          known scale.
      - name: has_negative_feedback
        data_type: boolean
        description: >
          The user gave a negative score or voiced dissatisfaction, or the customer flagged it. Null
          with nothing to go by.
      - name: is_task_completed
        data_type: boolean
        description: The task_completion signal. Null if the session is open or could not be judged.
      - name: task_completeness
        data_type: int
        description: 3 successful, 2 partly successful or 1 unsuccessful. Null if not judged.
      - name: response_quality
        data_type: double
        description: The response_quality signal, from 0 to 1. Null if not judged.
      - name: has_user_friction
        data_type: boolean
        description: The user_friction signal. Null if not judged.
      - name: user_intent
        data_type: string
        description: The user_intent signal. Null if not judged.
      - name: session_safety
        data_type: string
        description: The session_safety signal, such as Normal or Data Leak. Null if not judged.
      - name: has_data_quality_issues
        data_type: boolean
        description: >
          The data_quality signal: a reply held wrong or invented data. Null if not judged.
