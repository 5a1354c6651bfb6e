# Entering takes all the wanted messages, and keeps the last payload. Only a wanted one restarts.
keys: {Hit: message<int>, Damage: int}
trees:
  Main:
    type: Selector
    children:
      - type: Wait
        name: Stun
        updates: $Damage
        decorators: [{type: OnMessage, message: Hit, where: it > 1, into: Damage, restart: true}]
      - {type: Idle}
run:
  updates: 14
  events:
    - {update: 2, send: {Hit: 9}}
    - {update: 2, send: {Hit: 2}}
    - {update: 3, send: {Hit: 1}}
    - {update: 6, send: {Hit: 2}}
    - {update: 8, send: {Hit: 3}} # in the update in which it would have ended
expect: |
  2 enter Stun
  4 exit Stun succeeded
  6 enter Stun
  8 exit Stun aborted
  8 enter Stun
  11 exit Stun succeeded
