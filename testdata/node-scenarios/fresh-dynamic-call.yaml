# A fresh dynamic call resets the private keys of the slot's tree, lists too. A Loop on the call makes new calls.
keys: {Job: {type: tree, default: Deal}}
trees:
  Main:
    type: Sequence
    children:
      - {type: DynamicSubtree, slot: Job, fresh: true, decorators: [{type: Loop, count: 2}]}
      - {type: Wait, time: 100ms}
  Deal:
    keys: {Deck: {type: list<int>, default: [7]}}
    root:
      type: Sequence
      children: [{type: Pop, name: Card, list: Deck}]
run: {updates: 3}
expect: |
  1 enter Card
  1 exit Card succeeded
  2 enter Card
  2 exit Card succeeded
  3 enter Card
  3 exit Card succeeded
