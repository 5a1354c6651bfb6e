format: 1
keys:
  Danger: bool
  Target: entity
trees:
  Guard:
    type: Selector
    services:
      - {type: Look, interval: 200ms}
    children:
      - type: Flee
        decorators:
          - {type: IsSet, key: Danger, aborts: both}
      - type: Sequence
        name: Attack
        decorators:
          - {type: IsSet, key: Target, aborts: both}
          - {type: Cooldown, time: 1.5s, aborts: lower-priority}
        children:
          - {type: Wait, time: 300ms}
          - {type: Strike, damage: 10}
      - {type: Idle, name: Watch}
