models:
  - name: data_range
    description: >
      One row, with the time that the events span. It decides which periods are complete. Every
      column is null while there are no events.
    columns:
      - name: first_event_at
        data_type: timestamp
        description: >
          When the earliest event happened, in UTC. Events that were sent with no time count only if
          there are no others.
      - name: last_event_at
        data_type: timestamp
        description: >
          When the latest event happened, in UTC. Events that are dated in the future, or were sent
          with no time, count only if there are no others.
      - name: first_date
        data_type: date
        description: The day of first_event_at, in the reporting time zone.
      - name: last_date
        data_type: date
        description: The day of last_event_at, in the reporting time zone.
