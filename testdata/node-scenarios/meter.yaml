# Suspicion rises for 0.4 s to its limit, and then takes 0.8 s to fall.
keys: {Seen: bool, Suspicion: float}
trees:
  Main:
    type: Selector
    services: [{type: Meter, key: Suspicion, while: Seen, rise: 2.5, fall: 1.25, interval: 200ms}]
    children:
      - {type: Idle, name: Attack, decorators: [{type: If, expr: Suspicion == 1, aborts: both}]}
      - {type: Idle, name: Search, decorators: [{type: IsSet, key: Suspicion, aborts: both}]}
      - {type: Idle}
run:
  updates: 22
  events:
    - {update: 3, set: {Seen: true}}
    - {update: 12, set: {Seen: false}}
expect: |
  5 enter Search
  7 exit Search aborted
  7 enter Attack
  14 exit Attack aborted
  14 enter Search
  20 exit Search aborted
