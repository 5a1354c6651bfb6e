# Loops keep their counts, and a Parallel's child that had ended does not run again.
keys: {Stunned: bool}
trees:
  Main:
    type: Selector
    children:
      - {type: Idle, decorators: [{type: IsSet, key: Stunned, aborts: both}]}
      - type: Parallel
        decorators: [{type: Resume}]
        children:
          - {type: Stub, name: Shout}
          - {type: Stub, name: Punch, after: 100ms, decorators: [{type: Loop, count: 3}]}
run:
  updates: 6
  events:
    - {update: 3, set: {Stunned: true}}
    - {update: 4, set: {Stunned: false}}
expect: |
  1 enter Shout
  1 exit Shout succeeded
  1 enter Punch
  2 exit Punch succeeded
  2 enter Punch
  3 exit Punch aborted
  4 enter Punch
  5 exit Punch succeeded
  5 enter Punch
  6 exit Punch succeeded
  6 enter Shout
  6 exit Shout succeeded
  6 enter Punch
