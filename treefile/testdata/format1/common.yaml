# Format 1 as first released. This folder must always load: add to it, never change it.
format: 1
key-types: {mood: string}
types:
  Strike:
    kind: task
    help: Hits the target.
    properties:
      damage: {type: int, default: 10, min: 0, max: 100}
      target: {type: entity, takes: key}
schemas:
  Creature:
    keys:
      Health: {type: int, default: 100, help: Dead at 0.}
  Fighter:
    extends: [Creature]
    keys: {Target: entity}
trees:
  Attack:
    keys: {Victim: entity, Windup: {type: duration, default: 1s}}
    root:
      type: Sequence
      decorators: [{type: IsSet, key: Victim, aborts: both, notify: value-change}]
      children:
        - {type: Wait, name: Windup, time: $Windup}
        - {type: Strike, name: Strike, damage: 20, target: Victim}
  Rest: {type: Wait, name: Rest, time: 200ms}
