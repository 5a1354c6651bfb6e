# Each call has its own count, for a RunLimit on the subtree's root too.
trees:
  Main:
    type: Sequence
    children: [{type: Subtree, tree: Fight}]
  Fight:
    type: Selector
    decorators: [{type: RunLimit, resets: on-subtree-entry}, {type: Loop, count: 2}]
    children:
      - {type: Stub, name: Taunt, decorators: [{type: RunLimit, resets: on-subtree-entry}]}
      - {type: Stub, name: Strike}
run: {updates: 3}
expect: |
  1 enter Taunt
  1 exit Taunt succeeded
  2 enter Strike
  2 exit Strike succeeded
  2 enter Taunt
  2 exit Taunt succeeded
  3 enter Strike
  3 exit Strike succeeded
  3 enter Taunt
  3 exit Taunt succeeded
