# Four trees that differ in one word: the abort mode of the condition on Ring.
format: 1
extends: [Monk]
x-branches:
  ring: &ring
    - {type: MoveTo, target: $Bell, speed: 70}
    - {type: Wait, time: 4.5s, decorators: [{type: Hold, key: Acting}]}
  nap: &nap
    type: Sequence
    name: Nap
    children:
      - {type: MoveTo, target: $Bed, speed: 70}
      - {type: Wait, time: 4.5s, decorators: [{type: Hold, key: Asleep}]}
trees:
  None:
    type: Selector
    children:
      - {type: Sequence, name: Ring, children: *ring, decorators: [{type: IsSet, name: Lever, key: Lever, aborts: none}]}
      - *nap
  Self:
    type: Selector
    children:
      - {type: Sequence, name: Ring, children: *ring, decorators: [{type: IsSet, name: Lever, key: Lever, aborts: self}]}
      - *nap
  LowerPriority:
    type: Selector
    children:
      - {type: Sequence, name: Ring, children: *ring, decorators: [{type: IsSet, name: Lever, key: Lever, aborts: lower-priority}]}
      - *nap
  Both:
    type: Selector
    children:
      - {type: Sequence, name: Ring, children: *ring, decorators: [{type: IsSet, name: Lever, key: Lever, aborts: both}]}
      - *nap
