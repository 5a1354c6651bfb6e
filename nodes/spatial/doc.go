// Package spatial holds the nodes that move, turn and look about in two dimensions.
//
// They are methods of a [Space], which says where entities keep their positions and how paths
// are found. The zero Space uses donburi's transform and straight lines. [Space.Definitions] gives
// the same nodes to tree files.
//
//   - To move and turn: [Space.MoveTo], [Space.Patrol], [Space.RotateToFace].
//   - To ask where things are: [Space.IsAtLocation], [Space.InRange], [Space.InCone],
//     [Space.KeepInCone], [Space.DoesPathExist].
//   - To choose a target or a spot: [Space.FindNearest], [Space.PickPoint].
//
// A target is a point or an entity: bt.Const of a Vec2, or bt.From of a key of either type.
// A target that is gone, has no position, or is not finite fails the task or condition, and so
// does an agent without a position. Angles are in degrees, from +X towards +Y, as in transform.
package spatial
