models:
  - name: int_device_users
    description: >
      One row per device that sent anonymous events and on which exactly one user has signed in.
      Those events count as that user's.
    columns:
      - name: device_id
        description: The device.
      - name: user_id
        description: The only user seen on it.
