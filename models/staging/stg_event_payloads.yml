models:
  - name: stg_event_payloads
    description: >
      One row per event as it was sent, for properties and events that have no column. It parses
      JSON as it is read, so filter it. Events made from OpenTelemetry spans are not here: their
      spans are in raw_lines.
    columns:
      - name: event_properties
        description: Every event property as text, as in event_properties['[Agent] Stack Trace'].
      - name: user_properties
        description: Every user property as text. Null if there were none.
      - name: payload
        description: The whole event, as JSON.
