# What a game has registered. Generated: do not edit.
format: 1
types:
  Bite:
    kind: task
    help: Eats the victim.
    properties:
      victim:
        type: entity
        takes: key
        required: true
        help: Whom to eat.
      time:
        type: duration
        takes: constant
        default: 1s
        help: How long it takes.
  Sniff:
    kind: service
    help: Finds a sheep.
schemas:
  wolf:
    keys:
      Prey:
        type: entity
