format: 1
types:
  Look: {kind: service, help: Finds a target.}
  Flee: {kind: task}
  Strike:
    kind: task
    help: Hits the target.
    properties:
      damage: {type: int, default: 10, min: 0, help: Health taken.}
