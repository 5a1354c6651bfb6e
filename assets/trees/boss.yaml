# Only the stun has an abort mode. So a cooldown that ends, or a new phase, waits until
# the attack under way is over, while a stun cuts anything short.
format: 1
extends: [Boss]
keys:
  Health: {type: int, default: 18}
  MaxHealth: {type: int, default: 18}
trees:
  Oni:
    type: Selector
    services:
      - {type: Sight, with: [Fox], into: Target, memory: 10s, interval: 250ms}
    children:
      - type: Wait
        name: Stunned
        time: 2s
        decorators:
          - {type: OnMessage, name: Stun, message: Stun, restart: true}
          - {type: Hold, key: Dizzy}
      - {type: Wait, name: Gloat, time: 500ms, decorators: [{type: IsSet, key: Target, not: true}]}
      - {type: Subtree, tree: Frenzy, decorators: [{type: If, expr: Health / MaxHealth <= 1 / 3}]}
      - {type: Subtree, tree: Fury, decorators: [{type: If, expr: Health / MaxHealth <= 2 / 3}]}
      - {type: Subtree, tree: Calm}

  Calm:
    type: Selector
    name: Calm
    children:
      - &slam
        type: Subtree
        name: Slam
        tree: Blow
        map: {Range: 14, Radius: 42, Windup: 1.1s}
        decorators:
          - {type: InRange, target: $Target, max: 56}
          - {type: Cooldown, time: 2.5s}
      - &thunder
        type: Subtree
        name: Thunder
        tree: Blow
        map: {Range: 1000, Radius: 26, Windup: 900ms}
        decorators: [{type: Cooldown, time: 4s}]
      - {type: Subtree, tree: Stalk}

  Fury:
    type: Selector
    name: Fury
    children:
      # After a stun it goes on with the blow that was cut short.
      - type: Sequence
        name: Combo
        decorators:
          - {type: Cooldown, time: 8s, starts-on: succeeded}
          - {type: Resume, within: 3s}
        children:
          - {type: Subtree, name: First, tree: Blow, map: {Range: 30, Radius: 24, Windup: 600ms}}
          - {type: Subtree, name: Second, tree: Blow, map: {Range: 60, Radius: 28, Windup: 600ms}}
          - {type: Subtree, name: Third, tree: Blow, map: {Range: 1000, Radius: 34, Windup: 900ms}}
      - &leap
        type: Sequence
        name: Leap
        decorators: [{type: Cooldown, time: 5s}]
        children:
          - {type: Subtree, tree: Mark, map: {Range: 1000, Radius: 36}}
          - type: Sequence
            decorators: [{type: Hold, key: Acting}]
            children:
              - {type: Wait, name: Wind up, time: 700ms}
              - {type: MoveTo, target: $Aim, speed: 320}
          - {type: Blast}
          - {type: Wait, name: Recover, time: 600ms}
      - *slam
      - *thunder
      - {type: Subtree, tree: Stalk}

  Frenzy:
    type: Selector
    name: Frenzy
    children:
      - type: Sequence
        name: Summon
        decorators: [{type: Cooldown, time: 6s}]
        children:
          - {type: Subtree, tree: Mark, map: {Range: 0, Radius: 24}}
          - {type: Wait, name: Wind up, time: 800ms, decorators: [{type: Hold, key: Acting}]}
          - {type: Summon, count: 2}
      - *leap
      - *slam
      - {type: Subtree, tree: Stalk}

  # A telegraphed attack: the marked circle shows on the ground while Acting is held.
  Blow:
    keys: {Range: float, Radius: float, Windup: duration}
    root:
      type: Sequence
      children:
        - {type: Subtree, tree: Mark, map: {Range: $Range, Radius: $Radius}}
        - {type: Wait, name: Wind up, time: $Windup, decorators: [{type: Hold, key: Acting}]}
        - {type: Blast}
        - {type: Wait, name: Recover, time: 500ms}

  # Marks the circle that the next Blast hits: as far towards the target as Range allows.
  Mark:
    keys: {Range: float, Radius: float}
    root:
      type: Sequence
      children:
        - {type: RotateToFace, target: $Target, decorators: [{type: ForceSuccess}]}
        - type: SetKey
          key: Aim
          value: "$(position(self) + (position(Target) - position(self)) * if(Target, min(1, Range / distance(self, Target)), 0))"
        - {type: SetKey, key: Reach, value: $Radius}

  # Short, so that the next attack never waits long. The oni speeds up as it weakens.
  Stalk:
    type: Race
    name: Stalk
    children:
      - {type: Wait, time: 600ms}
      - type: Sequence
        decorators: [{type: ForceSuccess}]
        children:
          - {type: MoveTo, target: $Target, speed: "$(lerp(58, 28, Health / MaxHealth))", radius: 30}
          - {type: Idle}

  Wisp:
    keys:
      Health: {type: int, default: 1}
    root:
      type: Sequence
      children:
        - type: MoveTo
          name: Haunt
          target: $Target
          speed: 44
          radius: 8
          turn-rate: 360
          decorators:
            - {type: ForceSuccess}
            - {type: TimeLimit, time: 3s}
        - {type: Subtree, tree: Mark, map: {Range: 0, Radius: 16}}
        - {type: Wait, name: Swell, time: 600ms, decorators: [{type: Hold, key: Acting}]}
        - {type: Blast}
        - {type: Vanish}
