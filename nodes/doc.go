// Package nodes holds the built-in tasks, decorators and composites. They are
// written with the same API that a game's own nodes use.
//
//   - Waiting: [Wait], [WaitUpdates], [WaitBlackboardTime], [Idle], [Delay].
//   - Keys: [SetKey], [CopyKey], [ClearKey], [Add], [AddFrom], [Timestamp], [Hold].
//   - Lists: [Push], [Pop], [Remove], [ForEach].
//   - Conditions: [IsSet], [Compare], [CompareKeys], [HasComponent], [Chance];
//     [And], [Or] and [Not] combine them, and [Check] makes a task of one.
//   - Results and repeats: [FinishWithResult], [ForceSuccess], [ForceFailure],
//     [Invert], [Loop], [LoopAtOnce], [While]; [Resume] goes on after an abort.
//   - Pacing: [Cooldown], [TagCooldown], [SetTagCooldown], [SetTagCooldownOnExit],
//     [TimeLimit], [RunLimit], [Token].
//   - Choosing: [RandomSelector], [RandomSequence], [UtilitySelector], [Race], [IfElse].
//   - Messages: [NewMessage] declares one; [Send] and [SendMessage] send it; [OnMessage],
//     [WaitForMessage], [DoUntilMessage] and [Receive] take it. [Where] filters, and [LimitMessages] drops stale ones.
//   - Work on a goroutine: [Background].
//   - Clean-up and output: [OnExit], [Log].
//
// A task, a condition or a service from a plain function is btsystem's Do, If
// or Every. Package spatial moves and looks about.
//
// A parameter of type [Duration], [Int] or [Float] takes a constant or a key:
// Wait(time.Second), or Wait(Rest). [Definitions] lists the nodes for tree files.
package nodes
