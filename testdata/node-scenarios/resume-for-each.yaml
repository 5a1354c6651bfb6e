# A ForEach goes on with its item. If that has died, the next one starts from the beginning.
keys: {Stunned: bool, Crates: list<entity>, Crate: entity}
trees:
  Main:
    type: Selector
    children:
      - {type: Idle, decorators: [{type: IsSet, key: Stunned, aborts: both}]}
      - type: Sequence
        decorators: [{type: Resume}, {type: ForEach, in: Crates, into: Crate}]
        children:
          - {type: Stub, name: Lift}
          - {type: Stub, name: Carry, after: 200ms}
run:
  updates: 6
  events:
    - {update: 1, set: {Crates: [first, second]}}
    - {update: 2, set: {Stunned: true}}
    - {update: 3, set: {Stunned: false}}
    - {update: 4, set: {Stunned: true}}
    - {update: 5, set: {Stunned: false}, remove: first}
expect: |
  1 enter Lift
  1 exit Lift succeeded
  1 enter Carry
  2 exit Carry aborted
  3 enter Carry
  4 exit Carry aborted
  5 enter Lift
  5 exit Lift succeeded
  5 enter Carry
