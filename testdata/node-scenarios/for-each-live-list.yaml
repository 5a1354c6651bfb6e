# ForEach sees items that are added as it goes, and stops at the first round that fails.
keys: {Numbers: {type: list<int>, default: [5]}, Number: int, Position: int}
trees:
  Main:
    type: Selector
    children:
      - type: Sequence
        decorators: [{type: ForEach, in: Numbers, into: Number, index: Position}]
        children:
          - {type: Push, list: Numbers, value: $(Number + 1)}
          - {type: Check, name: Small, condition: {type: If, expr: Number == 5 + Position and Number < 7}}
      - {type: Idle, name: Done}
run: {updates: 4}
expect: |
  1 enter Small
  1 exit Small succeeded
  2 enter Small
  2 exit Small succeeded
  3 enter Small
  3 exit Small failed
  3 enter Done
