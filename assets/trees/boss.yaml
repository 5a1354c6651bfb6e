# Only the stun has an abort mode. So a cooldown that ends, or a new phase, waits until
# the attack under way is over, while a stun cuts anything short.
format: 1
extends: [Boss]
trees:
  Oni:
    type: Selector
    services:
      - {type: Look, into: Target, range: 1000, half-angle: 180, memory: 10s, interval: 250ms}
    children:
      - type: Wait
        name: Stunned
        time: 2s
        decorators:
          - {type: OnMessage, name: Stun, message: Stun}
          - {type: Hold, key: Dizzy}
      - {type: Wait, name: Gloat, time: 500ms, decorators: [{type: IsSet, key: Target, not: true}]}
      - {type: Subtree, tree: Frenzy, decorators: [{type: Compare, key: Health, op: "<=", value: 6}]}
      - {type: Subtree, tree: Fury, decorators: [{type: Compare, key: Health, op: "<=", value: 12}]}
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
      - {type: Subtree, tree: Stalk, map: {Speed: 30}}

  Fury:
    type: Selector
    name: Fury
    children:
      - &leap
        type: Sequence
        name: Leap
        decorators: [{type: Cooldown, time: 5s}]
        children:
          - {type: Mark, range: 1000, radius: 36}
          - type: Sequence
            decorators: [{type: Hold, key: Acting}]
            children:
              - {type: Wait, name: Wind up, time: 700ms}
              - {type: MoveTo, target: $Aim, speed: 320}
          - {type: Blast}
          - {type: Wait, name: Recover, time: 600ms}
      - *slam
      - *thunder
      - {type: Subtree, tree: Stalk, map: {Speed: 42}}

  Frenzy:
    type: Selector
    name: Frenzy
    children:
      - type: Sequence
        name: Summon
        decorators: [{type: Cooldown, time: 6s}]
        children:
          - {type: Mark, range: 0, radius: 24}
          - {type: Wait, name: Wind up, time: 800ms, decorators: [{type: Hold, key: Acting}]}
          - {type: Summon, count: 2}
      - *leap
      - *slam
      - {type: Subtree, tree: Stalk, map: {Speed: 54}}

  # A telegraphed attack: the marked circle shows on the ground while Acting is held.
  Blow:
    keys: {Range: float, Radius: float, Windup: duration}
    root:
      type: Sequence
      children:
        - {type: Mark, range: $Range, radius: $Radius}
        - {type: Wait, name: Wind up, time: $Windup, decorators: [{type: Hold, key: Acting}]}
        - {type: Blast}
        - {type: Wait, name: Recover, time: 500ms}

  # Short, so that the next attack never waits long.
  Stalk:
    keys: {Speed: float}
    root:
      type: Race
      name: Stalk
      children:
        - {type: Wait, time: 600ms}
        - type: Sequence
          decorators: [{type: ForceSuccess}]
          children:
            - {type: MoveTo, target: $Target, speed: $Speed, radius: 30}
            - {type: Idle}

  Wisp:
    type: Sequence
    children:
      - type: MoveTo
        name: Haunt
        target: $Target
        speed: 44
        radius: 8
        decorators:
          - {type: ForceSuccess}
          - {type: TimeLimit, time: 3s}
      - {type: Mark, range: 0, radius: 16}
      - {type: Wait, name: Swell, time: 600ms, decorators: [{type: Hold, key: Acting}]}
      - {type: Blast}
      - {type: Vanish}
