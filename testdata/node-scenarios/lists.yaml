# Push appends, Remove takes every equal item, and Pop takes the first. A copy of a list is a list of its own.
keys: {Queue: list<float>, Copy: list<float>, First: float}
trees:
  Main:
    type: Sequence
    children:
      - {type: SetKey, key: Queue, value: [1, 2, 1]}
      - {type: Push, list: Queue, value: 3}
      - {type: SetKey, key: Copy, value: $Queue}
      - {type: Remove, list: Queue, value: 1}
      - {type: Remove, list: Queue, value: 9}
      - {type: Pop, list: Queue, into: First}
      - {type: Check, condition: {type: If, expr: "First == 2 and Queue[0] == 3 and len(Copy) == 4 and Copy[0] == 1 and Copy[3] == 3"}}
      - {type: Pop, name: Last, list: Queue}
      - {type: Pop, name: Empty, list: Queue}
run: {updates: 2}
expect: |
  1 enter Last
  1 exit Last succeeded
  1 enter Empty
  1 exit Empty failed
  2 enter Last
  2 exit Last succeeded
  2 enter Empty
  2 exit Empty failed
