# A child that another has displaced listens from then on.
keys: {Hunger: {type: float, default: 1}, Food: {type: bool, default: true}, Ordered: bool}
trees:
  Main:
    type: UtilitySelector
    scores: [$Hunger, 2]
    children:
      - {type: Idle, name: Eat, decorators: [{type: IsSet, key: Food, aborts: both}]}
      - {type: Idle, name: Obey, decorators: [{type: IsSet, key: Ordered, aborts: both}]}
run:
  updates: 4
  events:
    - {update: 2, set: {Ordered: true}}
    - {update: 3, set: {Food: false, Hunger: 3}}
    - {update: 4, set: {Food: true}}
expect: |
  1 enter Eat
  2 exit Eat aborted
  2 enter Obey
  4 exit Obey aborted
  4 enter Eat
