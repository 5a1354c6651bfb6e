# Messages that come during the abort make one restart. It needs no gate.
keys: {Hit: message}
trees:
  Main: {type: Stub, name: Stun, after: never, abort: 200ms, decorators: [{type: OnMessage, message: Hit, restart: true, aborts: none}]}
run:
  updates: 7
  events:
    - {update: 1, send: {Hit: }}
    - {update: 2, send: {Hit: }}
    - {update: 3, send: {Hit: }}
expect: |
  1 enter Stun
  2 aborting Stun
  4 exit Stun aborted
  4 enter Stun
