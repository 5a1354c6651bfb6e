// Package spatial holds the nodes that see, hear, choose and move in two dimensions.
//
// They are methods of a [Space], which says where entities keep their positions, how paths
// are found and what blocks the view. The zero Space uses donburi's transform and straight lines;
// a tile game starts from [NewGrid]. [Space.Definitions] gives the same nodes to tree files.
//
//   - To see and hear: [Space.Sight], [Space.Broadcast], [SendWithin]; [Meter] for suspicion.
//   - To choose a target or a spot: [Space.FindNearest], [Space.PickNearest], [Space.PickPoint],
//     [Space.RandomPoint], [Space.Claim].
//   - To move and turn: [Space.MoveTo], [Space.Patrol], [Space.RotateToFace]; [Space.StepTowards] in turns.
//   - To ask where things are: [Space.IsAtLocation], [Space.InRange], [Space.InCone],
//     [Space.KeepInCone], [Space.DoesPathExist].
//   - To fit a game: [ComponentBody], [XYBody], [Space.WithSight], [Space.WithVelocity].
//
// A target is a point or an entity: bt.Const of a Vec2, or bt.From of a key of either type.
// A target that is gone, has no position, or is not finite fails the task or condition, and so
// does an agent without a position. Angles are in degrees, from +X towards +Y, as in transform.
package spatial
