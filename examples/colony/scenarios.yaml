# In this folder: kinome test . -c catalogue.yaml
format: 1
include: [worker.yaml]
stubs:
  Fell: {set: {Logs: [first, second]}}
x-wood: &wood
  oak: {at: [20, 0], tags: [Tree]}
  first: {at: [20, 0]}
  second: {at: [20, 0]}
run:
  - name: an order interrupts a haul, which then goes on
    tree: Worker
    step: 1s
    updates: 20
    entities: *wood
    events:
      - {update: 7, send: {Order: [10, 10]}, remove: [oak]}
    expect: |
      1 enter Chop
      6 exit Chop succeeded
      6 enter Fetch
      6 exit Fetch succeeded
      6 enter Carry
      7 exit Carry aborted
      7 enter Obey
      10 exit Obey succeeded
      10 enter Carry
      12 exit Carry succeeded
      12 enter Fetch
      14 exit Fetch succeeded
      14 enter Carry
      17 exit Carry succeeded
      17 enter Stroll

  - name: a second order replaces the first
    tree: Worker
    step: 1s
    events:
      - {update: 2, send: {Order: [100, 0]}}
      - {update: 4, send: {Order: [0, 20]}}
    checks: [{update: 8, that: "distance(self, vec(0, 20)) < 0.01"}]
    updates: 8
    expect: |
      1 enter Stroll
      2 exit Stroll aborted
      2 enter Obey
      4 exit Obey aborted
      4 enter Obey
      8 exit Obey succeeded
      8 enter Stroll

  - name: it goes back to its own tree, though another is nearer by then
    tree: Worker
    step: 1s
    updates: 14
    entities: {oak: {at: [20, 0], tags: [Tree]}, elm: {at: [0, 50], tags: [Tree]}}
    events: [{update: 2, send: {Order: [0, 40]}}]
    checks: [{update: 14, that: "distance(Job, vec(20, 0)) == 0 and distance(self, Job) <= 1"}]

  - name: a little hunger can wait, and a lot cannot
    tree: Worker
    step: 1s
    updates: 18
    entities: *wood
    events:
      - {update: 2, set: {Hunger: 0.4}}
      - {update: 7, set: {Hunger: 0.8}}
    checks: [{update: 13, that: Hunger < 0.1}]
    expect: |
      1 enter Chop
      6 exit Chop succeeded
      6 enter Fetch
      6 exit Fetch succeeded
      6 enter Carry
      7 exit Carry aborted
      7 enter Eat
      12 exit Eat succeeded
      12 enter Carry
      14 exit Carry succeeded
      14 enter Fetch
      16 exit Fetch succeeded
      16 enter Carry

  - name: it sleeps until it is rested
    tree: Worker
    step: 1s
    updates: 14
    events: [{update: 1, set: {Tiredness: 0.9}}]
    checks: [{update: 8, that: Asleep and Tiredness < 0.5}]
    expect: |
      1 enter Sleep
      13 exit Sleep succeeded
      13 enter Stroll
