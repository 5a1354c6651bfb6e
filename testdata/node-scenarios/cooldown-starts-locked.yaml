# The lock begins with the agent's first turn.
trees:
  Main:
    type: Selector
    children:
      - {type: Stub, name: Roar, decorators: [{type: Cooldown, time: 300ms, starts-locked: true, aborts: lower-priority}]}
      - {type: Idle}
run: {updates: 8}
expect: |
  4 enter Roar
  4 exit Roar succeeded
  7 enter Roar
  7 exit Roar succeeded
