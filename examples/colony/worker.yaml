# A colony worker. It fells trees and hauls the logs, eats and sleeps when it needs to, and drops everything for an order.
format: 1
extends: [colony]
keys:
  Hunger: float
  Tiredness: float
  Asleep: bool
  Job: {type: entity, help: The tree that it has claimed.}
  Logs: {type: list<entity>, help: What the last tree fell into.}
  Log: entity
  Post: {type: vec2, help: Where the last order sent it.}
  Spot: vec2
  Kitchen: {type: vec2, default: [-10, 0]}
  Bed: {type: vec2, default: [0, -10]}
  Stockpile: {type: vec2, default: [0, 0]}
  Speed: {type: float, default: 10}
trees:
  Worker:
    type: Selector
    services:
      - {type: Meter, key: Hunger, rise: 0.02, interval: 1s}
      - {type: Meter, key: Tiredness, while: not Asleep, rise: 0.01, fall: 0.1, interval: 1s}
    children:
      - type: Sequence
        name: Obey
        decorators: [{type: OnMessage, message: Order, into: Post, restart: true}]
        children:
          - {type: MoveTo, target: $Post, speed: $(2 * Speed)}
          - {type: Wait, time: 2s}
      - type: UtilitySelector
        decorators: [{type: Loop, count: forever}]
        # Each need is a curve. Work is the bar that a need has to clear.
        scores:
          - $(remap(Hunger, 0.3, 0.9, 0, 1))
          - $(if(Asleep, 0.9, remap(Tiredness, 0.4, 1, 0, 0.9)))
          - 0.4
        margin: 0.1
        children:
          - type: Sequence
            name: Eat
            children:
              - {type: MoveTo, target: $Kitchen, speed: $Speed}
              - {type: Wait, time: 2s}
              - {type: SetKey, key: Hunger, value: 0}
          - type: Sequence
            name: Sleep
            children:
              - {type: MoveTo, target: $Bed, speed: $Speed}
              - type: Idle
                decorators:
                  - {type: ForceSuccess}
                  - {type: Hold, key: Asleep}
                  - {type: If, expr: Tiredness > 0, aborts: self}
          - type: Selector
            children:
              - {type: Subtree, tree: Work}
              - type: Sequence
                name: Stroll
                children:
                  - {type: RandomPoint, into: Spot, around: $Kitchen, radius: 10}
                  - {type: MoveTo, target: $Spot, speed: $(Speed / 2)}
                  - {type: Wait, time: 3s}

  Work:
    type: Sequence
    # After an order, a meal or a sleep, it goes back to the same tree or the same log.
    decorators: [{type: Resume}]
    children:
      - type: Sequence
        name: Chop
        decorators:
          - {type: Claim, into: Job, with: [Tree], score: "20 * it.Tree.Priority - distance(self, it)"}
        children:
          - {type: MoveTo, target: $Job, speed: $Speed, radius: 1}
          - {type: Wait, time: 3s}
          - {type: Fell, tree: Job, logs: Logs}
      - type: Sequence
        decorators: [{type: ForEach, in: Logs, into: Log}]
        children:
          - {type: MoveTo, name: Fetch, target: $Log, speed: $Speed, radius: 1}
          - {type: MoveTo, name: Carry, target: $Stockpile, speed: "$(Speed * lerp(0.8, 0.5, Tiredness))"}
          - {type: Store, log: Log}
