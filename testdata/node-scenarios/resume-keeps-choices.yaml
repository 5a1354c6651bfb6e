# Random and utility choices stand, though the weights and scores have changed meanwhile.
keys: {Stunned: bool, Left: {type: float, default: 1}, Right: float}
trees:
  Main:
    type: Selector
    children:
      - {type: Idle, decorators: [{type: IsSet, key: Stunned, aborts: both}]}
      - type: Parallel
        decorators: [{type: Resume}]
        children:
          - type: RandomSelector
            weights: [$Left, $Right]
            children: [{type: Idle, name: StepLeft}, {type: Idle, name: StepRight}]
          - type: UtilitySelector
            scores: [$Left, $Right]
            children: [{type: Idle, name: LookLeft}, {type: Idle, name: LookRight}]
run:
  updates: 5
  events:
    - {update: 2, set: {Stunned: true, Left: 0, Right: 1}}
    - {update: 3, set: {Stunned: false}}
    - {update: 5, set: {Right: 2}}
expect: |
  1 enter StepLeft
  1 enter LookLeft
  2 exit StepLeft aborted
  2 exit LookLeft aborted
  3 enter StepLeft
  3 enter LookLeft
  5 exit LookLeft aborted
  5 enter LookRight
