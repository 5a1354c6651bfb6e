# Events name entities, remove them, and send messages.
format: 1
keys: {Target: entity, Last: entity, Noise: message<int>, Volume: int}
trees:
  Main:
    type: Selector
    children:
      - type: Stub
        name: Chase
        after: never
        set: {Last: $Target}
        decorators: [{type: IsSet, key: Target, aborts: both, notify: value-change}]
      - type: Sequence
        children:
          - {type: WaitForMessage, name: Listen, message: Noise, into: Volume}
          - {type: Stub, name: Jump, after: never, decorators: [{type: Compare, key: Volume, op: "==", value: 7}]}
run:
  updates: 6
  events:
    - {update: 1, set: {Target: thief}}
    - {update: 2, set: {Target: thief}}
    - {update: 3, set: {Target: rat}}
    - {update: 4, remove: [rat]}
    - {update: 5, set: {Target: rat}}
    - {update: 6, send: {Noise: 7}}
expect: |
  1 enter Chase
  3 exit Chase aborted
  3 enter Chase
  4 exit Chase aborted
  4 enter Listen
  6 exit Listen succeeded
  6 enter Jump
