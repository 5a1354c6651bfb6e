# The refusal of the Resume's own node forgets nothing. One on the way back forgets the rest.
keys: {Stunned: bool, Armed: {type: bool, default: true}}
trees:
  Main:
    type: Sequence
    decorators: [{type: IsSet, key: Stunned, not: true, aborts: self}, {type: Resume}]
    children:
      - {type: Stub, name: Approach}
      - type: Sequence
        decorators: [{type: IsSet, key: Armed}]
        children:
          - {type: Stub, name: Draw}
          - {type: Stub, name: Swing, after: never}
run:
  updates: 7
  events:
    - {update: 2, set: {Stunned: true}}
    - {update: 4, set: {Stunned: false}}
    - {update: 5, set: {Stunned: true}}
    - {update: 6, set: {Stunned: false, Armed: false}}
    - {update: 7, set: {Armed: true}}
expect: |
  1 enter Approach
  1 exit Approach succeeded
  1 enter Draw
  1 exit Draw succeeded
  1 enter Swing
  2 exit Swing aborted
  4 enter Swing
  5 exit Swing aborted
  7 enter Approach
  7 exit Approach succeeded
  7 enter Draw
  7 exit Draw succeeded
  7 enter Swing
