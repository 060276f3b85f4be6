models:
  - name: stg_events
    description: >
      One row per event, of any type, without duplicates. It has the columns of base_events, where
      they are described, and these. Those with a `property` follow the rules given there.
    columns:
      - name: latency_ms
        description: How long the step took. Null if it was not measured, which senders write as 0.
      - name: billed_tokens
        description: Input plus output tokens, or the one that was sent. Null if neither was.
      - name: counted_tokens
        description: Total Tokens as sent, else billed_tokens. The marts show it as total_tokens.
      - name: step_name
        description: '{{ doc("step_name") }}'
      - name: event_rank
        description: Orders events of one instant as question, tool call, response, then the rest.
      - name: asks_for_tool
        description: The response ends with a request for a tool, so it is not yet an answer.
      - name: is_sdk_event
        description: The event is activity or feedback in a session, not a product's or a server's.
      - name: is_step
        description: The event is a model call, tool call, embedding or span.
      - name: is_response
        description: The event is an AI Response, and not a cost top-up.
      - name: is_answer
        description: The event is the root agent's reply to a person, and neither failed nor asks for a tool.
      - name: is_cost_top_up
        description: The event is an AI Response that only reports a run's untracked remainder.
      - name: has_failed
        description: Is Error was true, or Tool Success false.
      - name: is_delegated
        description: The event comes from work that another agent handed over.

      # Session Records that a server wrote
      - name: turn_count
        data_type: bigint
        description: The server's count of turns.
        config: {meta: {property: "[Agent] Turn Count", events: [session_record]}}
      - name: session_total_tokens
        data_type: bigint
        description: The server's count of tokens.
        config: {meta: {property: "[Agent] Session Total Tokens", events: [session_record]}}
      - name: session_avg_latency_ms
        data_type: double
        description: The server's mean response latency.
        config: {meta: {property: "[Agent] Session Avg Latency Ms", events: [session_record]}}
      - name: session_cost_usd
        data_type: double
        description: The server's total cost.
        config: {meta: {property: "[Agent] Session Cost USD", events: [session_record]}}
      - name: models_used
        data_type: string[]
        description: The models that answered.
        config: {meta: {property: "[Agent] Models Used", events: [session_record]}}
      - name: root_agent_name
        data_type: string
        description: The agent that the session entered through.
        config: {meta: {property: "[Agent] Root Agent Name", events: [session_record]}}
      - name: agent_chain_depth
        data_type: bigint
        description: Agents on the delegation chain.
        config: {meta: {property: "[Agent] Agent Chain Depth", events: [session_record]}}
      - name: has_technical_failure
        data_type: boolean
        description: A tool or API failed.
        config: {meta: {property: "[Agent] Has Technical Failure", events: [session_record]}}
      - name: technical_error_count
        data_type: bigint
        description: How many did.
        config: {meta: {property: "[Agent] Technical Error Count", events: [session_record]}}
      - name: has_negative_feedback
        data_type: boolean
        description: The user showed displeasure.
        config: {meta: {property: "[Agent] Has Negative Feedback", events: [session_record]}}
      - name: has_data_quality_issues
        data_type: boolean
        description: The replies held wrong or invented data.
        config: {meta: {property: "[Agent] Has Data Quality Issues", events: [session_record]}}
      - name: data_quality_rationale
        data_type: string
        description: The reason for that verdict.
        config: {meta: {property: "[Agent] Data Quality Rationale", events: [session_record]}}
      - name: task_completed
        data_type: boolean
        description: The agent finished what was asked.
        config: {meta: {property: "[Agent] Task Completed", events: [session_record]}}
      - name: task_completed_rationale
        data_type: string
        description: The reason for that verdict.
        config: {meta: {property: "[Agent] Task Completed Rationale", events: [session_record]}}
      - name: response_quality
        data_type: string
        description: True, False or a score from 0 to 1, depending on the server's release.
        config: {meta: {property: "[Agent] Response Quality", events: [session_record]}}
      - name: response_quality_rationale
        data_type: string
        description: The reason for that verdict.
        config: {meta: {property: "[Agent] Response Quality Rationale", events: [session_record]}}
      - name: has_user_friction
        data_type: boolean
        description: The conversation went roughly.
        config: {meta: {property: "[Agent] Has User Friction", events: [session_record]}}
      - name: user_friction_rationale
        data_type: string
        description: The reason for that verdict.
        config: {meta: {property: "[Agent] User Friction Rationale", events: [session_record]}}
      - name: user_intent
        data_type: string
        description: What the user wanted.
        config: {meta: {property: "[Agent] User Intent", events: [session_record]}}
      - name: user_intent_rationale
        data_type: string
        description: The reason for that label.
        config: {meta: {property: "[Agent] User Intent Rationale", events: [session_record]}}
      - name: session_safety
        data_type: string
        description: The safety class, such as Normal.
        config: {meta: {property: "[Agent] Session Safety", events: [session_record]}}
      - name: session_safety_rationale
        data_type: string
        description: The reason for that label.
        config: {meta: {property: "[Agent] Session Safety Rationale", events: [session_record]}}

      # Evaluator Results that a server wrote
      - name: evaluator_name
        data_type: string
        description: The evaluator. In the older forms, the topic model or the rubric.
        config: {meta: {property: "[Agent] Evaluator Name", events: [evaluator_result]}}
      - name: evaluator_output_type
        data_type: string
        description: binary, classification or score.
        config: {meta: {property: "[Agent] Evaluator Output Type", events: [evaluator_result], lower_case: true}}
      - name: binary_label
        data_type: boolean
        description: A binary evaluator's verdict.
        config: {meta: {property: "[Agent] Binary Label", events: [evaluator_result]}}
      - name: primary_label
        data_type: string
        description: The main class chosen.
        config: {meta: {property: "[Agent] Primary Label", events: [evaluator_result]}}
      - name: secondary_labels
        data_type: string[]
        description: Further classes, where several are allowed.
        config: {meta: {property: "[Agent] Secondary Label", events: [evaluator_result]}}
      - name: selection_mode
        data_type: string
        description: single or multiple.
        config: {meta: {property: "[Agent] Selection Mode", events: [evaluator_result], lower_case: true}}
      - name: rationale
        data_type: string
        description: The evaluator's explanation.
        config: {meta: {property: "[Agent] Rationale", events: [evaluator_result]}}
      - name: evidence
        data_type: string
        description: What the evaluator cited.
        config: {meta: {property: "[Agent] Evidence", events: [evaluator_result]}}
      - name: evaluator_model
        data_type: string
        description: The LLM that judged.
        config: {meta: {property: "[Agent] Evaluator Model", events: [evaluator_result]}}
      - name: evaluator_version
        data_type: string
        description: The revision of the evaluator's configuration.
        config: {meta: {property: "[Agent] Evaluator Version", events: [evaluator_result]}}
      - name: evaluated_at
        data_type: timestamp
        description: When the session was judged, in UTC.
        config: {meta: {property: "[Agent] Evaluated At", events: [session_record, evaluator_result]}}
      - name: topic
        data_type: string
        description: The topic model of a Topic Classification.
        config: {meta: {property: "[Agent] Topic", events: [evaluator_result]}}
      - name: cluster_label
        data_type: string
        description: The automatic topic of a Cluster Assignment.
        config: {meta: {property: "[Agent] Cluster Label", events: [evaluator_result]}}
