keys: {Prey: entity}
trees:
  Bat:
    type: Sequence
    children:
      - {type: PickNearest, into: Prey, with: [Actor], where: it.Actor.IsPlayer}
      - {type: MoveTo, target: $Prey, speed: 80, radius: 10}
      - {type: SetField, field: Prey.Actor.Health, value: $(Prey.Actor.Health - 1)}
      - {type: Wait, time: 1s}
