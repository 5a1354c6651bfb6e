format: 1
keys:
  Danger: {type: bool, help: The game sets this while the guard should run.}
trees:
  Guard:
    type: Selector
    children:
      # The first child has the highest priority. Its decorator interrupts the others when Danger is set.
      - type: Wait
        name: Flee
        time: 2s
        decorators:
          - {type: IsSet, key: Danger, aborts: both}
      - type: Sequence
        name: Patrol
        children:
          - {type: Wait, name: Walk, time: 3s}
          - {type: Wait, name: Look around, time: 1s}
