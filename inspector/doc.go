// Package inspector is a debugger for behaviour trees that draws over an Ebitengine game. It has no assets.
//
// Make one with [New], call [Inspector.Update] first in the game's Update and [Inspector.Draw] last in its Draw.
// F1 then opens it. It shows one agent's tree, blackboard and recent events, and says of any node why it is or is
// not running.
//
//   - To pick agents by clicking them in the world, set [Options.Pick].
//   - To stop the whole game on a pause or a breakpoint, ask [Inspector.Holding].
//   - To keep clicks and typing out of the game, ask [Inspector.HasMouse] and [Inspector.HasKeyboard].
//   - To follow the game into a new system, after a load or a change of scene, call [Inspector.MoveTo].
//   - To have scrubbing move the game itself, call btrecord.AllowRewind.
//   - For sharp text over a low-resolution game, use [Inspector.DrawFinal].
//
// While it is closed and not recording, it allocates nothing and has no recorder on the system. For explanations and
// dumps with no window, see package btdebug.
package inspector
