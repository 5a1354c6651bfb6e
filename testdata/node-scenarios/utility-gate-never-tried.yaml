# The gate of a child that scored too low to be tried listens all the same.
keys: {Hunger: float, Food: bool}
trees:
  Main:
    type: UtilitySelector
    scores: [1, $Hunger]
    children:
      - {type: Idle, name: Work}
      - {type: Idle, name: Eat, decorators: [{type: IsSet, key: Food, aborts: both}]}
run:
  updates: 3
  events:
    - {update: 2, set: {Hunger: 2}}
    - {update: 3, set: {Food: true}}
expect: |
  1 enter Work
  3 exit Work aborted
  3 enter Eat
