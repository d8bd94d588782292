- insert:
    - id: huddle
      name: dsh-huddle
