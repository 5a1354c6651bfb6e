# Dead entities are skipped, also one that dies just before its round. A list without a live one refuses the node.
keys: {Foes: list<entity>, Foe: entity}
trees:
  Main:
    type: Selector
    children:
      - {type: Check, name: Mark, condition: {type: IsSet, key: Foe}, decorators: [{type: ForEach, in: Foes, into: Foe, aborts: lower-priority}]}
      - {type: Idle, name: Rest}
run:
  updates: 5
  events:
    - {update: 2, set: {Foes: [ant, bee, cat, dog]}, remove: ant}
    - {update: 3, remove: cat}
    - {update: 4, remove: [bee, dog]}
expect: |
  1 enter Rest
  2 exit Rest aborted
  2 enter Mark
  2 exit Mark succeeded
  3 enter Mark
  3 exit Mark succeeded
  3 enter Mark
  3 exit Mark succeeded
  4 enter Rest
