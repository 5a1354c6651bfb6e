# A round whose item has gone by its turn does not begin, and the walk succeeds.
keys: {Numbers: {type: list<int>, default: [1, 2]}, Number: int}
trees:
  Main:
    type: Sequence
    children:
      - {type: Stub, name: Count, decorators: [{type: ForEach, in: Numbers, into: Number}]}
      - {type: Idle, name: Done}
run:
  updates: 2
  events: [{update: 2, set: {Numbers: [1]}}]
expect: |
  1 enter Count
  1 exit Count succeeded
  2 enter Done
