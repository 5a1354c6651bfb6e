# Try it: go run ./demo -watch assets, and edit this file while the game runs.
format: 1
extends: [Sentry]
keys:
  Beat: {type: tree, default: YardBeat}
  Bed: vec2
  Health: {type: int, default: 3}
  InView: bool
  NoiseAt: vec2
  Spot: vec2
  Waypoint: int
trees:
  Guard:
    type: Selector
    services:
      # Alarm and AlarmAt are the squad's keys, so one guard's write moves them all.
      - type: Sight
        with: [Fox]
        into: Target
        range: 84
        half-angle: 32
        tracks: true
        memory: 1s
        visible: InView
        last-seen-at: AlarmAt
        interval: 100ms
        deviation: 30ms
      # The nearer the fox, the sooner a guard is sure.
      - {type: Meter, key: Suspicion, while: InView, rise: "$(remap(distance(self, Target), 30, 84, 6, 1.5))", fall: 0.4, interval: 100ms}
    children:
      - type: Sequence
        name: Flee
        decorators:
          - {type: If, name: Hurt, expr: Health <= 1, aborts: lower-priority}
          - {type: Claim, name: A free bed, into: Bed, points: [[570, 280], [598, 280]], aborts: lower-priority, interval: 500ms}
        children:
          - {type: Broadcast, name: Cry out, message: Noise, value: $(position(self)), radius: 160}
          - {type: MoveTo, target: $Bed, speed: 76, radius: 4, turn-rate: 600}
          - {type: Wait, name: Recover, time: 4s}
          - {type: SetKey, key: Health, value: 3}

      - type: Selector
        name: Fight
        decorators:
          - {type: If, name: Sees the fox, expr: Target and (Alarm or Suspicion >= 0.9), aborts: both}
        children:
          - type: Sequence
            name: Attack
            decorators:
              - {type: InRange, name: In range, target: $Target, max: 52, aborts: lower-priority}
              - {type: Cooldown, time: 2.5s, aborts: lower-priority}
              - {type: Token, name: Attack token, group: attackers, size: 1, aborts: lower-priority}
            children:
              - &alarm {type: SetKey, key: Alarm, value: true}
              - {type: Wait, name: Wind up, time: 400ms}
              - type: MoveTo
                name: Lunge
                target: $Target
                speed: 130
                radius: 14
                turn-rate: 600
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
              - *alarm
              - {type: MoveTo, target: $Target, speed: 52, radius: 32, turn-rate: 600}
              - {type: RotateToFace, target: $Target, speed: 540}
              - {type: Wait, time: 250ms}

      - type: Sequence
        name: Peer
        decorators:
          - {type: IsSet, name: A glimpse, key: Target, aborts: both}
        children:
          - {type: RotateToFace, target: $AlarmAt, speed: 240}
          - {type: Wait, time: 200ms}

      - type: Sequence
        name: Search
        decorators:
          - {type: IsSet, name: Alarm, key: Alarm, aborts: both}
        children:
          - {type: RandomPoint, into: Spot, around: $AlarmAt, min: 12, radius: 36, reachable: true}
          - {type: MoveTo, target: $Spot, speed: 46, radius: 10, turn-rate: 600}
          - {type: RotateToFace, target: $AlarmAt, speed: 360}
          - {type: Wait, time: 1.5s}
          - {type: ClearKey, key: Alarm}

      - type: Sequence
        name: Investigate
        decorators:
          - {type: OnMessage, name: Noise, message: Noise, into: NoiseAt}
        children:
          - {type: RotateToFace, target: $NoiseAt, speed: 360}
          - {type: MoveTo, target: $NoiseAt, speed: 40, radius: 16, turn-rate: 600}
          - {type: Wait, time: 2s}

      - type: Sequence
        name: Patrol
        children:
          - {type: DynamicSubtree, slot: Beat}
          - {type: Wait, time: 2s, deviation: 500ms}

  # Each guard has one of these in its Beat slot. A run walks to the next point.
  WestBeat: {type: Patrol, next: Waypoint, speed: 28, turn-rate: 360, points: [[104, 184], [232, 168], [232, 248], [232, 168]]}
  YardBeat: {type: Patrol, next: Waypoint, speed: 28, turn-rate: 360, points: [[408, 104], [248, 104], [408, 104], [408, 168]]}
  EastBeat: {type: Patrol, next: Waypoint, speed: 28, turn-rate: 360, points: [[552, 168], [536, 72], [552, 168], [456, 168]]}
  SouthBeat: {type: Patrol, next: Waypoint, speed: 28, turn-rate: 360, points: [[408, 248], [296, 248], [408, 248], [472, 280]]}
