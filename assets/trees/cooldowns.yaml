# Four ways to ring a bell now and then.
format: 1
extends: [Monk]
keys:
  Rest: duration
x-parts:
  ringing: &ringing {type: Hold, key: Acting}
  asleep: &asleep {type: Hold, key: Asleep}
  nap: &nap {type: Wait, name: Nap, time: 5s, decorators: [*asleep]}
trees:
  Wait:
    type: Sequence
    children:
      - {type: Wait, name: Ring, time: 700ms, decorators: [*ringing]}
      - {type: Wait, name: Nap, time: 2s, decorators: [*asleep]}
  WaitBlackboardTime:
    type: Sequence
    children:
      - {type: Wait, name: Ring, time: 700ms, decorators: [*ringing]}
      - {type: SetKey, key: Rest, value: "$(random(1, 4) * 1s)"}
      - {type: WaitBlackboardTime, name: Nap, key: Rest, decorators: [*asleep]}
  Cooldown:
    type: Selector
    children:
      - {type: Wait, name: Ring, time: 700ms, decorators: [{type: Cooldown, time: 2s}, *ringing]}
      - *nap
  AbortingCooldown:
    type: Selector
    children:
      - {type: Wait, name: Ring, time: 700ms, decorators: [{type: Cooldown, time: 2s, aborts: lower-priority}, *ringing]}
      - *nap
