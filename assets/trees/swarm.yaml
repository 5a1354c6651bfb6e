# A resting firefly costs nothing: only its timer, or a write to Startled, wakes it.
format: 1
extends: [Firefly]
keys:
  Spot: vec2
trees:
  Firefly:
    type: Selector
    children:
      - type: Sequence
        name: Scatter
        decorators:
          - {type: IsSet, key: Startled, aborts: lower-priority}
        children:
          - {type: RandomPoint, into: Spot, min: 20, radius: 64, away-from: $Threat}
          - {type: MoveTo, target: $Spot, speed: 110, keep-facing: true}
          - {type: ClearKey, key: Startled}
      - type: Sequence
        name: Wander
        children:
          - {type: Wait, name: Rest, time: 8s, deviation: 8s}
          - {type: RandomPoint, into: Spot, min: 14, radius: 48}
          - {type: MoveTo, name: Drift, target: $Spot, speed: 30, keep-facing: true}
