format: 1
include: [guard.yaml]
stubs:
  Look: {}
  Strike: {}
  Flee: {name: Flee, after: never}
run:
  step: 100ms
  updates: 4
  events:
    - {update: 2, set: {Target: fox}}
    - {update: 3, set: {Danger: true}}
expect: |
  1 enter Watch
  2 exit Watch aborted
  2 enter Attack
  3 exit Attack aborted
  3 enter Flee
