# A jump that goes through a Resume's node makes it start afresh, and it goes where the jump leads.
keys: {Awake: {type: bool, default: true}, Job: {type: bool, default: true}, Alarm: bool}
trees:
  Main:
    type: Selector
    children:
      - type: Selector
        decorators: [{type: IsSet, key: Awake, aborts: both}, {type: Resume}, {type: Loop, count: 2}]
        children:
          - {type: Stub, name: Ring, after: 100ms, decorators: [{type: IsSet, key: Alarm, aborts: lower-priority}]}
          - {type: Stub, name: Work, after: 100ms, decorators: [{type: IsSet, key: Job, aborts: lower-priority}]}
      - {type: Idle, name: Doze}
run:
  updates: 6
  events:
    - {update: 3, set: {Awake: false, Job: false}}
    - {update: 4, set: {Awake: true}}
    - {update: 5, set: {Alarm: true}}
expect: |
  1 enter Work
  2 exit Work succeeded
  2 enter Work
  3 exit Work aborted
  3 enter Doze
  5 exit Doze aborted
  5 enter Ring
  6 exit Ring succeeded
  6 enter Ring
