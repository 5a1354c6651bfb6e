# What a game has registered. Generated: do not edit.
format: 1
types:
  Blast:
    kind: task
    help: Hurts the fox if it is in the marked circle.
    icon: bolt
    properties:
      aim:
        type: vec2
        takes: key
        default: $Aim
        help: The key that holds the circle's centre.
      reach:
        type: float
        takes: key
        default: $Reach
        help: The key that holds its radius.
  DoesPathExist:
    kind: decorator
    help: Passes while the path finder can reach a point or an entity.
    icon: path
    category: Space
    traits: {polled: true, complete: true}
    properties:
      target:
        type: any
        key: [read, observed]
        required: true
        accepts: [entity, Vec2]
        help: The point or entity to reach.
      radius:
        type: float
        key: [read, observed]
        min: "0"
        help: How close to the target the path must end.
      from:
        type: any
        key: [read, observed]
        accepts: [entity, Vec2]
        help: 'Where the path starts. Absent: the agent.'
      interval:
        type: duration
        takes: constant
        help: How long an observer may go without asking again. 0 asks in every update.
  FindNearest:
    kind: service
    help: Writes the nearest other agent to a key, or clears the key. Given `with`, it finds any entity that has those. As a task, it is PickNearest.
    icon: target
    category: Space
    traits: {complete: true}
    properties:
      into:
        type: entity
        takes: key
        key: [written]
        required: true
        help: The key that receives the entity.
      range:
        type: float
        min: "0"
        help: How far to look. 0 means no limit.
      with:
        type: list<component>
        takes: constant
        help: Components and tags that it must have.
      without:
        type: list<component>
        takes: constant
        help: Components and tags that it must not have.
      where:
        type: bool
        it: entity
        default: true
        help: A test that it must pass, as it.
  InCone:
    kind: decorator
    help: Passes while a point or an entity is inside a cone.
    icon: eye
    category: Space
    traits: {polled: true, complete: true}
    properties:
      target:
        type: any
        required: true
        accepts: [entity, Vec2]
        help: The point or entity to look for.
      half-angle:
        type: float
        default: 45
        min: "0"
        max: "180"
        help: Degrees between the cone's middle and its edge.
      range:
        type: float
        min: "0"
        help: The cone's length. 0 means no limit.
      from:
        type: any
        accepts: [entity, Vec2]
        help: 'The cone''s tip. Absent: the agent.'
      towards:
        type: any
        accepts: [entity, Vec2]
        help: 'What the cone points at. Absent: the way the entity at its tip faces.'
  InRange:
    kind: decorator
    help: Passes while a point or an entity is between two distances.
    icon: target
    category: Space
    traits: {polled: true, complete: true}
    properties:
      target:
        type: any
        required: true
        accepts: [entity, Vec2]
        help: The point or entity.
      min:
        type: float
        min: "0"
        help: The least distance that passes.
      max:
        type: float
        min: "0"
        help: The greatest distance that passes. 0 means no limit.
      from:
        type: any
        accepts: [entity, Vec2]
        help: 'Where to measure from. Absent: the agent.'
  IsAtLocation:
    kind: decorator
    help: Passes while the agent is at a point or an entity.
    icon: pin
    category: Space
    traits: {polled: true, complete: true}
    properties:
      target:
        type: any
        required: true
        accepts: [entity, Vec2]
        help: The point or entity.
      radius:
        type: float
        default: 1
        min: "0"
        help: How close counts as there.
  KeepInCone:
    kind: decorator
    help: Aborts its node when the target leaves a cone round the direction it had on entry.
    icon: eye
    category: Space
    aborts: [self]
    traits: {polled: true, complete: true}
    properties:
      target:
        type: any
        required: true
        accepts: [entity, Vec2]
        help: The point or entity to watch.
      half-angle:
        type: float
        default: 45
        min: "0"
        max: "180"
        help: How many degrees its direction may change.
      from:
        type: any
        accepts: [entity, Vec2]
        help: 'The cone''s tip. Absent: the agent.'
  MoveTo:
    kind: task
    help: Moves to a point or after an entity. Fails if the target is gone or there is no path.
    icon: move
    category: Space
    traits: {complete: true}
    properties:
      target:
        type: any
        required: true
        accepts: [entity, Vec2]
        help: The point or entity to reach.
      speed:
        type: float
        default: 100
        min: "0"
        help: Units a second.
      radius:
        type: float
        min: "0"
        help: How close counts as there.
      keep-facing:
        type: bool
        takes: constant
        help: Do not turn to face the way of travel.
      turn-rate:
        type: float
        min: "0"
        help: The most degrees turned in a second. With no path finder the agent moves in arcs. 0 turns at once.
  Patrol:
    kind: task
    help: Moves to the next of a list of points and succeeds. The next run goes to the one after.
    icon: move
    category: Space
    traits: {complete: true}
    properties:
      points:
        type: list<vec2>
        help: The waypoints.
      next:
        type: int
        takes: key
        key: [read, written]
        required: true
        help: The key that keeps the agent's place in the round.
      speed:
        type: float
        default: 100
        min: "0"
        help: Units a second.
      radius:
        type: float
        min: "0"
        help: How close counts as there.
      back-and-forth:
        type: bool
        takes: constant
        help: Turn round at the ends, instead of going from the last point to the first.
      stop-at-end:
        type: bool
        takes: constant
        help: Stop at the last point. Later runs fail, until the key in next is set back.
      turn-rate:
        type: float
        min: "0"
        help: The most degrees turned in a second. With no path finder the agent moves in arcs. 0 turns at once.
  PickPoint:
    kind: task
    help: Writes the best of a set of points to a key. Fails if there is none.
    icon: pin
    category: Space
    traits: {complete: true}
    properties:
      into:
        type: vec2
        takes: key
        key: [written]
        required: true
        help: The key that receives the best point.
      points:
        type: list<vec2>
        help: Candidates, in world coordinates.
      ring:
        type: int
        takes: constant
        min: "0"
        max: "1024"
        help: A number of candidates spread evenly on a circle.
      radius:
        type: float
        min: "0"
        help: The circle's radius.
      around:
        type: any
        accepts: [entity, Vec2]
        help: 'The circle''s centre. Absent: the agent.'
      near:
        type: any
        accepts: [entity, Vec2]
        help: 'Prefer points close to this. With no other preference: the agent.'
      away-from:
        type: any
        accepts: [entity, Vec2]
        help: Prefer points far from this.
      reachable:
        type: bool
        takes: constant
        help: Rule out the points that the path finder cannot reach.
  RotateToFace:
    kind: task
    help: Turns until the agent faces a point or an entity.
    icon: rotate
    category: Space
    traits: {complete: true}
    properties:
      target:
        type: any
        required: true
        accepts: [entity, Vec2]
        help: The point or entity to face.
      speed:
        type: float
        min: "0"
        help: Degrees a second. 0 turns at once.
      precision:
        type: float
        min: "0"
        max: "180"
        help: How many degrees off still counts as facing.
  Strike:
    kind: task
    help: Hurts the fox if it is in reach.
    icon: sword
    properties:
      reach:
        type: float
        takes: constant
        default: 20
        min: "0"
        help: How near the fox must be.
  Summon:
    kind: task
    help: Spawns wisps that go after the target.
    icon: star
    properties:
      target:
        type: entity
        takes: key
        default: $Target
        help: Whom the wisps go after.
      count:
        type: int
        takes: constant
        default: 1
        min: "1"
        max: "8"
        help: How many wisps.
  Vanish:
    kind: task
    help: Removes the agent's entity.
    icon: cross
schemas:
  Boss:
    keys:
      Acting:
        type: bool
      Health:
        type: int
      Target:
        type: entity
      Aim:
        type: vec2
      Reach:
        type: float
      Dizzy:
        type: bool
      Stun:
        type: message
  Firefly:
    keys:
      Startled:
        type: bool
      Threat:
        type: vec2
  Monk:
    keys:
      Acting:
        type: bool
      Lever:
        type: bool
      Asleep:
        type: bool
      Bell:
        type: vec2
      Bed:
        type: vec2
  Sentry:
    keys:
      Acting:
        type: bool
      Health:
        type: int
      Target:
        type: entity
      Alarm:
        type: bool
      AlarmAt:
        type: vec2
      Beat:
        type: tree
      Suspicion:
        type: float
      Noise:
        type: message<vec2>
        keep: latest
        ttl: 2s
components:
  Fox: tag
