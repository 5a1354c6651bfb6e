# A Resume starts afresh once within has passed, and when its reset-on has changed.
keys: {Stunned: bool, Foe: int}
trees:
  Main:
    type: Selector
    children:
      - {type: Idle, decorators: [{type: IsSet, key: Stunned, aborts: both}]}
      - type: Sequence
        decorators: [{type: Resume, within: 300ms, reset-on: Foe}]
        children:
          - {type: Stub, name: Aim, set: {Foe: 1}}
          - {type: Stub, name: Charge, after: never}
run:
  updates: 11
  events:
    - {update: 2, set: {Stunned: true}}
    - {update: 4, set: {Stunned: false}} # in time, and Aim's own write does not count
    - {update: 5, set: {Stunned: true}}
    - {update: 8, set: {Stunned: false}} # too late
    - {update: 9, set: {Stunned: true, Foe: 2}}
    - {update: 10, set: {Stunned: false}}
expect: |
  1 enter Aim
  1 exit Aim succeeded
  1 enter Charge
  2 exit Charge aborted
  4 enter Charge
  5 exit Charge aborted
  8 enter Aim
  8 exit Aim succeeded
  8 enter Charge
  9 exit Charge aborted
  10 enter Aim
  10 exit Aim succeeded
  10 enter Charge
