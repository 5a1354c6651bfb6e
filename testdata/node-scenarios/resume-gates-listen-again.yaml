# The gates that listened beneath a Resume listen again, and hear what opened them meanwhile.
keys: {Stunned: bool, Thirsty: bool}
trees:
  Main:
    type: Selector
    children:
      - {type: Idle, decorators: [{type: IsSet, key: Stunned, aborts: both}]}
      - type: Selector
        decorators: [{type: Resume}]
        children:
          - {type: Idle, name: Drink, decorators: [{type: IsSet, key: Thirsty, aborts: both}]}
          - {type: Idle, name: Work}
run:
  updates: 7
  events:
    - {update: 2, set: {Stunned: true}}
    - {update: 3, set: {Stunned: false}}
    - {update: 4, set: {Thirsty: true}}
    - {update: 5, set: {Thirsty: false}}
    - {update: 6, set: {Stunned: true, Thirsty: true}}
    - {update: 7, set: {Stunned: false}}
expect: |
  1 enter Work
  2 exit Work aborted
  3 enter Work
  4 exit Work aborted
  4 enter Drink
  5 exit Drink aborted
  5 enter Work
  6 exit Work aborted
  7 enter Drink
