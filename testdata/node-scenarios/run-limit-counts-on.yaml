# Only the runs that succeed count.
trees:
  Main: {type: Stub, name: Summon, result: [failed, succeeded], decorators: [{type: RunLimit, count: 2, counts-on: succeeded}]}
run: {updates: 6}
expect: |
  1 enter Summon
  1 exit Summon failed
  2 enter Summon
  2 exit Summon succeeded
  3 enter Summon
  3 exit Summon failed
  4 enter Summon
  4 exit Summon succeeded
