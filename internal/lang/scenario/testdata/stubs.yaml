# Stubs for declared, undeclared and built-in types, by type and by name.
format: 1
types:
  Strike: {kind: task, properties: {damage: int}}
  CanSee: {kind: decorator}
  Glow: {kind: decorator, aborts: [none]}
  Combo: {kind: composite}
keys: {Seen: bool, Hits: int}
trees:
  Guard:
    type: Selector
    services: [{type: Look, name: Look, interval: 200ms, range: 5}]
    children:
      - type: Combo
        decorators: [{type: CanSee, aborts: both}, {type: Glow}]
        children:
          - {type: Strike, name: Jab, damage: $Hits}
          - {type: Strike, name: Hook}
      - {type: MoveTo, target: [1, 2]}
stubs:
  Look:
  CanSee: {passes: $Seen}
  Hook: {after: 100ms, result: failed}
  MoveTo: {name: Walk, after: never, abort: 0s}
run:
  updates: 4
  events: [{update: 2, set: {Seen: true}}]
expect: |
  1 service Look
  1 enter Walk
  2 aborting Walk
  3 service Look
  3 exit Walk aborted
  3 enter Jab
  3 exit Jab succeeded
  3 enter Hook
  4 exit Hook failed
  4 enter Walk
