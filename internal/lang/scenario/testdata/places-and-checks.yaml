# Several runs of one tree, each with entities, stubs and expectations of its own.
format: 1
components: {Wolf: tag}
keys:
  Threat: entity
  Bites: int
trees:
  Sheep:
    type: Selector
    children:
      - type: Sequence
        decorators: [{type: InRange, target: $Threat, max: 10, aborts: both}]
        children:
          - {type: Kick, name: Kick}
          - {type: Add, key: Bites, amount: 1}
          - {type: Idle, name: Cower}
      - {type: Idle, name: Graze}
stubs:
  Kick: {after: never}
run:
  - name: the wolf comes
    updates: 5
    at: [100, 0]
    entities: {wolf: {at: [150, 0], tags: [Wolf]}}
    events:
      - {update: 1, set: {Threat: wolf}}
      - {update: 2, move: {wolf: [105, 0]}}
      - {update: 4, finish: {Kick: succeeded}}
      - {update: 5, move: {self: [0, 0]}}
    checks:
      - {update: 1, that: "Threat.Wolf and distance(self, wolf) == 50"}
      - {update: 3, that: Bites == 0}
      - {update: 4, that: Bites == 1}
    expect: |
      1 enter Graze
      2 exit Graze aborted
      2 enter Kick
      4 exit Kick succeeded
      4 enter Cower
      5 exit Cower aborted
      5 enter Graze
  - name: a long update ends the kick
    updates: 3
    stubs: {Kick: {after: 1s}}
    events:
      - {update: 1, set: {Threat: dog}}
      - {update: 3, step: 1s}
    checks:
      - {update: 2, that: Bites == 0}
      - {update: 3, that: Bites == 1}
  - name: nothing comes
    expect: 1 enter Graze
