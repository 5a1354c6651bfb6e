# The messages that are not wanted stay, and count once a key that the filter reads has changed.
keys: {Hit: message<int>, Poise: {type: int, default: 5}, Damage: int}
trees:
  Main:
    type: Selector
    children:
      - type: Wait
        name: Stagger
        updates: $Damage
        decorators: [{type: OnMessage, message: Hit, where: it > Poise, into: Damage}]
      - {type: Idle}
run:
  updates: 17
  events:
    - {update: 2, send: {Hit: 1}}
    - {update: 2, send: {Hit: 6}}
    - {update: 2, send: {Hit: 2}}
    - {update: 10, set: {Poise: 0}}
expect: |
  2 enter Stagger
  8 exit Stagger succeeded
  10 enter Stagger
  11 exit Stagger succeeded
  11 enter Stagger
  13 exit Stagger succeeded
