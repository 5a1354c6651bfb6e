# Going back into a fresh call resets nothing. The call after that is fresh again.
keys: {Stunned: bool}
trees:
  Main:
    type: Selector
    children:
      - {type: Idle, decorators: [{type: IsSet, key: Stunned, aborts: both}]}
      - type: Sequence
        decorators: [{type: Resume}]
        children:
          - {type: Subtree, tree: Burst, map: {Shots: 2}, fresh: true}
          - {type: Stub, name: Reload}
  Burst:
    keys: {Shots: int}
    root:
      type: Sequence
      decorators: [{type: While, condition: {type: If, expr: Shots > 0}}]
      children:
        - {type: Stub, name: Fire, after: 100ms}
        - {type: Add, key: Shots, amount: -1}
run:
  updates: 7
  events:
    - {update: 3, set: {Stunned: true}}
    - {update: 4, set: {Stunned: false}}
expect: |
  1 enter Fire
  2 exit Fire succeeded
  2 enter Fire
  3 exit Fire aborted
  4 enter Fire
  5 exit Fire succeeded
  5 enter Reload
  5 exit Reload succeeded
  5 enter Fire
  6 exit Fire succeeded
  6 enter Fire
  7 exit Fire succeeded
  7 enter Reload
  7 exit Reload succeeded
  7 enter Fire
