# Each message has its own time, which taking a later one does not disturb. Observers see it go.
keys: {Noise: {type: message<int>, ttl: 500ms}}
trees:
  Main:
    type: Parallel
    children:
      - {type: WaitForMessage, name: Loud, message: Noise, where: it > 5}
      - type: Selector
        children:
          - {type: Idle, name: Wary, decorators: [{type: IsSet, key: Noise, aborts: both}]}
          - {type: Idle}
run:
  updates: 16
  events:
    - {update: 2, send: {Noise: 1}} # sent when the clock shows 100ms
    - {update: 4, send: {Noise: 9}}
    - {update: 8, send: {Noise: 1}}
    - {update: 10, send: {Noise: 2}}
expect: |
  1 enter Loud
  2 enter Wary
  4 exit Loud succeeded
  6 exit Wary aborted
  8 enter Wary
  14 exit Wary aborted
