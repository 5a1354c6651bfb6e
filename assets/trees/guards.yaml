# Try it: go run ./demo -watch assets, and edit this file while the game runs.
format: 1
extends: [Sentry]
keys:
  NoiseAt: vec2
  Waypoint: int
trees:
  Guard:
    type: Selector
    services:
      - {type: Look, into: Target, range: 84, half-angle: 32, memory: 1s, interval: 100ms, deviation: 30ms}
    children:
      - type: Sequence
        name: Flee
        decorators:
          - {type: Compare, name: Hurt, key: Health, op: "<=", value: 1, aborts: lower-priority}
        children:
          - {type: MoveTo, target: $Home, speed: 76, radius: 14}
          - {type: Wait, name: Recover, time: 4s}
          - {type: SetKey, key: Health, value: 3}

      - type: Selector
        name: Fight
        decorators:
          - {type: IsSet, name: Sees the fox, key: Target, aborts: both}
        services:
          - {type: RaiseAlarm, interval: 1s, every-entry: true}
        children:
          - type: Sequence
            name: Attack
            decorators:
              - {type: InRange, name: In range, target: $Target, max: 52, aborts: lower-priority}
              - {type: Cooldown, time: 2.5s, aborts: lower-priority}
              - {type: Token, name: Attack token, group: attackers, size: 1, aborts: lower-priority}
            children:
              - {type: Wait, name: Wind up, time: 400ms}
              - type: MoveTo
                name: Lunge
                target: $Target
                speed: 130
                radius: 14
                decorators:
                  - {type: ForceSuccess}
                  - {type: TimeLimit, time: 500ms}
              - {type: Strike, name: Strike, reach: 20}
              - type: Wait
                time: 300ms
                decorators: [{type: Hold, key: Acting}]
          - type: Sequence
            name: Chase
            decorators: [{type: Loop, count: forever, until: failed}]
            children:
              - {type: MoveTo, target: $Target, speed: 52, radius: 32}
              - {type: RotateToFace, target: $Target, speed: 540}
              - {type: Wait, time: 250ms}

      # Alarm and AlarmAt are the squad's keys, so one guard's write moves them all.
      - type: Sequence
        name: Search
        decorators:
          - {type: IsSet, name: Alarm, key: Alarm, aborts: both}
        children:
          - {type: MoveTo, target: $AlarmAt, speed: 46, radius: 28}
          - {type: RotateToFace, target: $AlarmAt, speed: 360}
          - {type: Wait, time: 1.5s}
          - {type: ClearKey, key: Alarm}

      - type: Sequence
        name: Investigate
        decorators:
          - {type: OnMessage, name: Noise, message: Noise, into: NoiseAt}
        children:
          - {type: RotateToFace, target: $NoiseAt, speed: 360}
          - {type: MoveTo, target: $NoiseAt, speed: 40, radius: 16}
          - {type: Wait, time: 2s}

      - type: Sequence
        name: Patrol
        children:
          - {type: DynamicSubtree, slot: Beat}
          - {type: Wait, time: 2s, deviation: 500ms}

  # Each guard has one of these in its Beat slot. A run walks to the next point.
  WestBeat: {type: Patrol, next: Waypoint, speed: 28, points: [[104, 184], [232, 168], [232, 248], [232, 168]]}
  YardBeat: {type: Patrol, next: Waypoint, speed: 28, points: [[408, 104], [248, 104], [408, 104], [408, 168]]}
  EastBeat: {type: Patrol, next: Waypoint, speed: 28, points: [[552, 168], [536, 72], [552, 168], [456, 168]]}
  SouthBeat: {type: Patrol, next: Waypoint, speed: 28, points: [[408, 248], [296, 248], [408, 248], [472, 280]]}
