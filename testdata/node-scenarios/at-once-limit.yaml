# 10,000 rounds fit in a turn. The rest follow in the next.
keys: {Rounds: int}
trees:
  Main:
    type: Parallel
    children:
      - type: Sequence
        children:
          - {type: Add, key: Rounds, amount: 1, decorators: [{type: Loop, count: 10001, at-once: true}]}
          - {type: Idle, name: Done}
      - {type: Check, name: Full, condition: {type: If, expr: Rounds == 10000}}
run: {updates: 2}
expect: |
  1 enter Full
  1 exit Full succeeded
  2 enter Done
