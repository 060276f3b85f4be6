models:
  - name: retention
    description: One row per definition, cohort and period that has begun, even if nobody returned.
    columns:
      - name: retention_name
        data_type: string
        description: '{{ doc("retention_name") }}'
      - name: period
        data_type: string
        description: '{{ doc("period") }}'
      - name: cohort_date
        data_type: date
        description: '{{ doc("cohort_date") }}'
      - name: period_number
        data_type: int
        description: '{{ doc("period_number") }}'
      - name: cohort_size
        data_type: bigint
        description: '{{ doc("cohort_size") }}'
      - name: retained_count
        data_type: bigint
        description: '{{ doc("retained_count") }}'
      - name: retention_rate
        data_type: double
        description: '{{ doc("retention_rate") }}'
      - name: is_complete
        data_type: boolean
        description: '{{ doc("retention_is_complete") }}'
