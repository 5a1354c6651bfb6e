# A game's composite runs as a Sequence, so a gate beneath it is heard from outside it.
format: 1
types: {Steps: {kind: composite}}
keys: {Seen: bool}
trees:
  Main:
    type: Selector
    children:
      - type: Steps
        children:
          - type: Selector
            children: [{type: Idle, name: Chase, decorators: [{type: IsSet, key: Seen, aborts: both}]}]
      - {type: Idle, name: Rest}
run: {updates: 3, events: [{update: 2, set: {Seen: true}}]}
expect: |
  1 enter Rest
  2 exit Rest aborted
  2 enter Chase
