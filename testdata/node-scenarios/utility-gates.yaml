# A gate takes over from any side, but only by the margin and only if it leads to a task.
keys: {Bored: bool, Ordered: bool, Hurt: bool, Bandage: bool}
trees:
  Main:
    type: UtilitySelector
    scores: [1, 1.2, 5, 9]
    margin: 0.5
    children:
      - {type: Idle, name: Work}
      - {type: Idle, name: Play, decorators: [{type: IsSet, key: Bored, aborts: lower-priority}]}
      - {type: Idle, name: Obey, decorators: [{type: IsSet, key: Ordered, aborts: both}]}
      - type: Sequence
        decorators: [{type: IsSet, key: Hurt, aborts: both}]
        children: [{type: Idle, name: Heal, decorators: [{type: IsSet, key: Bandage}]}]
run:
  updates: 9
  events:
    - {update: 2, set: {Bored: true}}
    - {update: 3, set: {Hurt: true}}
    - {update: 4, set: {Hurt: false, Ordered: true}}
    - {update: 5, set: {Hurt: true, Bandage: true}}
    - {update: 6, set: {Hurt: false}}
    - {update: 7, set: {Ordered: false}}
    - {update: 8, set: {Ordered: true}}
expect: |
  1 enter Work
  4 exit Work aborted
  4 enter Obey
  5 exit Obey aborted
  5 enter Heal
  6 exit Heal aborted
  6 enter Obey
  7 exit Obey aborted
  7 enter Work
  8 exit Work aborted
  8 enter Obey
