format: 1
extends: [wolf]
trees:
  Wolf:
    type: Selector
    services:
      - {type: Sniff, interval: 250ms}
    children:
      - type: Sequence
        name: Hunt
        decorators:
          - {type: IsSet, key: Prey, aborts: both}
        children:
          - {type: MoveTo, name: Chase, target: $Prey, speed: 60, radius: 5}
          - {type: Bite, name: Eat, victim: Prey, time: 500ms}
      - {type: Wait, name: Doze, time: 10s}
