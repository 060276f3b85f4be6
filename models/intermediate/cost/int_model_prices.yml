models:
  - name: int_model_prices
    description: >
      One row per model name as sent, range of days and range of prompt lengths, with the price in
      force. At most one row matches a call, and none does when the model has no price.
    config:
      materialized: tracked_table
      meta:
        model_prices: "{{ toyaml(var('model_prices', [])) }}"
    columns:
      - name: provider
        description: The provider as sent. Null if none was.
      - name: model_name
        description: The model as sent.
      - name: priced_model
        description: The model's name in the price list, else in the var `model_prices`.
      - name: valid_from
        description: The first UTC day of the price.
      - name: valid_to
        description: The first UTC day on which the price no longer holds.
      - name: min_input_tokens
        description: The shortest prompt that the price applies to.
      - name: max_input_tokens
        description: The longest prompt that the price applies to.
      - name: input_usd_per_mtok
        description: Dollars per million input tokens that the cache played no part in.
      - name: output_usd_per_mtok
        description: Dollars per million output tokens.
      - name: cache_read_usd_per_mtok
        description: Dollars per million input tokens read from the prompt cache.
      - name: cache_write_usd_per_mtok
        description: Dollars per million input tokens written to the prompt cache.
