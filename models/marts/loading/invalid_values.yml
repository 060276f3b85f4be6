models:
  - name: invalid_values
    description: >
      One row per event type and property that had values which did not fit their type. Those values
      are null in the warehouse, and their events still count.
    columns:
      - name: event_type
        data_type: string
        description: The event's name.
      - name: property
        data_type: string
        description: The property, or time for the event's own time.
      - name: event_count
        data_type: bigint
        description: How many events had such a value.
      - name: first_seen_at
        data_type: timestamp
        description: The earliest of those events, in UTC.
      - name: last_seen_at
        data_type: timestamp
        description: The latest of them, in UTC.
      - name: example_session_id
        data_type: string
        description: A session to look up in stg_event_payloads. Null if none had one.
