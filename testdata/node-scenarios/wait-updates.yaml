# Turns count, however long they are.
trees:
  Main: {type: Wait, name: Pause, updates: 3}
run: {step: 0, updates: 5}
expect: |
  1 enter Pause
  4 exit Pause succeeded
  4 enter Pause
