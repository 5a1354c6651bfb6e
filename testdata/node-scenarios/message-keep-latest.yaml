# With keep: latest, a new message replaces those waiting.
keys: {Order: {type: message<int>, keep: latest}, Heard: int}
trees:
  Main:
    type: Sequence
    children:
      - {type: WaitForMessage, message: Order, into: Heard}
      - {type: Check, name: Obey, condition: {type: If, expr: Heard == 3}}
run:
  updates: 4
  events:
    - {update: 2, send: {Order: 1}}
    - {update: 2, send: {Order: 2}}
    - {update: 2, send: {Order: 3}}
expect: |
  2 enter Obey
  2 exit Obey succeeded
