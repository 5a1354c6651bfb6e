# In this folder: kinome test . -c catalogue.yaml
# An update is a turn. There are no walls here: the grid is the game's.
format: 1
include: [ogre.yaml]
stubs:
  Sight: {built-in: true}
  StepTowards: {built-in: true}
  InRange: {built-in: true}
run:
  - name: it closes in, smashes, and punches until it can smash again
    tree: Ogre
    step: 1s
    updates: 8
    entities: {hero: {at: [3, 0], tags: [Hero]}}
    expect: |
      1 enter Hunt
      1 exit Hunt succeeded
      2 enter Hunt
      2 exit Hunt succeeded
      3 enter Raise the club
      4 exit Raise the club succeeded
      4 enter Smash
      4 exit Smash succeeded
      5 enter Punch
      5 exit Punch succeeded
      6 enter Punch
      6 exit Punch succeeded
      7 enter Punch
      7 exit Punch succeeded
      8 enter Raise the club

  - name: a hero who steps aside is not smashed
    tree: Ogre
    step: 1s
    updates: 3
    entities: {hero: {at: [1, 0], tags: [Hero]}}
    events: [{update: 2, move: {hero: [2, 0]}}]
    expect: |
      1 enter Raise the club
      2 exit Raise the club succeeded
      3 enter Hunt
      3 exit Hunt succeeded

  - name: it looks where the hero was, forgets, and goes home
    tree: Ogre
    step: 1s
    updates: 8
    entities: {hero: {at: [5, 0], tags: [Hero]}}
    events: [{update: 2, move: {hero: [50, 0]}}]
    checks:
      - {update: 3, that: position(self).x == 3}
      - {update: 8, that: position(self) == Lair and not Hero}

  - name: hurt, it flees to its lair, and fights if it is followed there
    tree: Ogre
    step: 1s
    updates: 3
    at: [2, 0]
    entities: {hero: {at: [3, 0], tags: [Hero]}}
    events:
      - {update: 1, set: {Health: 3}}
      - {update: 3, move: {hero: [1, 0]}}
    expect: |
      1 enter Flee
      1 exit Flee succeeded
      2 enter Flee
      2 exit Flee succeeded
      3 enter Flee
      3 exit Flee failed
      3 enter Raise the club
