models:
  - name: int_score_sessions
    description: >
      One row per score or result that names a message but no session, and session that has that
      message. Where several do, is_best marks one.
