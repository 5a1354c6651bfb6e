# The tree of soldier_kinome.go, with expressions for its conditions.
extends: [Soldier]
trees:
  Soldier:
    type: Selector
    services: [{type: Sense, interval: 200ms}]
    children:
      - type: Sequence
        name: Flee
        decorators: [{type: If, expr: Health < 30, aborts: both}]
        children:
          - {type: PickCover}
          - {type: Move, to: Goal, speed: 0.1}
          - {type: Wait, time: 1s}
          - {type: SetKey, key: Health, value: 100}
      - type: Selector
        name: Fight
        decorators: [{type: If, expr: Target, aborts: both}]
        children:
          - type: Sequence
            name: Reload
            decorators: [{type: If, expr: Ammo < 1, aborts: both}]
            children:
              - {type: Wait, time: 1200ms}
              - {type: SetKey, key: Ammo, value: 12}
          - type: Sequence
            name: Grenade
            decorators:
              - {type: If, expr: Grenades > 0 and Distance < 10, aborts: both}
              - {type: Cooldown, time: 6s, aborts: lower-priority}
            children:
              - {type: Wait, time: 500ms}
              - {type: Throw}
              - {type: Add, key: Grenades, amount: -1}
          - type: Sequence
            name: Fire
            decorators:
              - {type: If, expr: Distance < 15, aborts: both}
              - {type: Cooldown, time: 200ms, aborts: lower-priority}
            children:
              - {type: Wait, time: 150ms}
              - {type: Shoot}
              - {type: SetKey, key: Ammo, value: $(Ammo - 1)}
          - type: Sequence
            name: Strafe
            decorators: [{type: If, expr: Distance < 15, aborts: both}]
            children:
              - {type: PickFlank}
              - {type: Move, to: Goal, speed: 0.1}
              - {type: Wait, time: 300ms}
          - {type: Chase}
      - type: Sequence
        name: Investigate
        decorators: [{type: If, expr: Noise, aborts: both}]
        children:
          - type: Move
            to: NoiseAt
            speed: 0.1
            decorators: [{type: ForceSuccess}, {type: TimeLimit, time: 2s}]
          - {type: Wait, time: 600ms}
          - {type: Look}
          - {type: ClearKey, key: Noise}
      - type: Sequence
        name: Patrol
        children:
          - {type: PickWaypoint}
          - {type: Move, to: Goal, speed: 0.05}
          - {type: Wait, time: 600ms}
          - {type: Look}
          - {type: Wait, time: 1s}
          - {type: SetKey, key: Grenades, value: 2}
