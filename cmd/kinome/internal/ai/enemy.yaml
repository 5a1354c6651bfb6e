# yaml-language-server: $schema=kinome.schema.json
format: 1

# What ai.go registers, so that the kinome command knows it without the game.
types:
  Attack:
    kind: task
    help: Hurts the victim.
    properties:
      victim: {type: entity, takes: key, required: true}
      damage: {type: int, default: 1}
components:
  Player: tag

keys:
  Target: {type: entity, help: The player while it is seen or remembered.}
  Speed: {type: float, default: 100, help: Units a second.}

trees:
  Enemy:
    type: Selector
    services:
      - {type: Sight, with: [Player], into: Target, range: 200, memory: 1s, interval: 200ms}
    children:
      - type: Sequence
        decorators:
          - {type: IsSet, key: Target, aborts: both}
        children:
          - {type: MoveTo, name: Chase, target: $Target, speed: $Speed, radius: 20}
          - {type: Attack, name: Attack, victim: Target, damage: 10}
          - {type: Wait, name: Recover, time: 1s}
      - {type: Idle, name: Watch}
