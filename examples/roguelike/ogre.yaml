# An ogre that does one thing in each turn. A turn is a second on its clock, so "4s" is four of its turns.
format: 1
extends: [monster]
keys:
  MaxHealth: {type: int, default: 10}
  Hero: {type: entity, help: Whom it sees or remembers.}
  LastSeen: vec2
trees:
  Ogre:
    type: Sequence
    services:
      - {type: Sight, with: [Hero], into: Hero, last-seen-at: LastSeen, range: 5, memory: 3s, interval: 1s}
    children:
      - type: Selector
        children:
          # In its lair the step fails, so there it fights on.
          - type: StepTowards
            name: Flee
            target: $Lair
            decorators: [{type: If, expr: Health / MaxHealth < 0.4}]
          - {type: Subtree, tree: Fight}
          - type: StepTowards
            name: Hunt
            target: $LastSeen
            decorators: [{type: If, expr: Hero and Health / MaxHealth >= 0.4}]
          - type: StepTowards
            name: Go home
            target: $Lair
            decorators: [{type: IsSet, key: Hero, not: true}]
          - {type: SetKey, name: Rest, key: Health, value: "$(min(Health + 1, MaxHealth))"}
      - {type: Wait, updates: 1} # ends the turn

  Fight:
    type: Selector
    decorators: [{type: InRange, target: $Hero, max: 1}]
    children:
      # The smash takes two turns, which gives the hero one in which to step aside.
      - type: Sequence
        decorators: [{type: Cooldown, time: 4s}, {type: ForceSuccess}]
        children:
          - {type: Wait, name: Raise the club, updates: 1}
          - type: Hit
            name: Smash
            victim: Hero
            damage: 4
            decorators: [{type: InRange, target: $Hero, max: 1}]
      - {type: Hit, name: Punch, victim: Hero, damage: "$(random(1, 2))"}
