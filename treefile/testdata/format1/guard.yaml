format: 1
include: [common.yaml]
extends: [Fighter]
x-pause: &pause {type: Wait, time: 100ms}
keys:
  Alarm: message
  Busy: bool
  Speed: {type: float, default: 1.5}
  Mood: {type: mood, default: calm}
  Post: {type: vec2, default: [3, 4]}
  Route: {type: list<vec2>, default: [[0, 0], {x: 1, y: 2}]}
  Leg: int
  Shout: cooldown
  Job: {type: tree, default: Rest}
trees:
  Guard:
    type: Selector
    children:
      - type: Idle
        name: Flee
        decorators:
          - type: Or
            aborts: both
            conditions:
              - {type: Compare, key: Health, op: "<", value: 20}
              - {type: Compare, key: Mood, op: "==", value: calm, not: true}
      - type: Subtree
        name: Attack
        tree: Attack
        map: {Victim: $Target, Windup: 100ms}
        decorators:
          - {type: Cooldown, time: 1.5s, starts-on: [succeeded], aborts: lower-priority}
          - {type: Hold, key: Busy}
      - type: SimpleParallel
        finish: immediate
        decorators:
          - {type: OnMessage, message: Alarm}
          - {type: TagCooldown, tag: Shout, time: 2s}
          - {type: TimeLimit, time: 3s}
        children:
          - {type: MoveTo, target: $Post, speed: $Speed}
          - {<<: *pause, decorators: [{type: Loop, count: forever}]}
      - type: Parallel
        need: 1
        children:
          - {type: DynamicSubtree, slot: Job}
          - {type: Patrol, points: $Route, next: Leg, decorators: [{type: Delay, time: 1s}]}
run:
  step: 100ms
  updates: 6
  events:
    - {update: 2, set: {Target: thief}}
    - {update: 6, set: {Health: 5}}
expect: |
  1 enter Rest
  2 exit Rest aborted
  2 enter Attack
  2 enter Windup
  3 exit Windup succeeded
  3 enter Strike
  3 exit Strike succeeded
  3 exit Attack succeeded
  3 enter Rest
  5 exit Rest succeeded
  5 enter Rest
  6 exit Rest aborted
  6 enter Flee
