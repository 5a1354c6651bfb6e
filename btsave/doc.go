// Package btsave saves agents in mid-task, and loads them into another world or process.
//
// [Save] and [Load] take a whole system: execution, memory, keys, squads, timers, generators,
// turn order and the clock. [SaveAgent] and [LoadAgent] take one agent. Loading starts no task
// again, and calls no hook but Abandoned and Restored. [Checksum] tells whether two peers are in step.
//
// A save from before a patch loads by the rules of [btsystem.System.Reload], and its values are carried
// over to the present types. A [Loader] says what could not be, or refuses the save.
//
// Numbers, strings, entities and trees, and structs, arrays, slices and maps of them, need no
// code, unexported fields included. A type with other references implements
// [encoding.BinaryMarshaler] or [encoding.TextMarshaler], with its counterpart. A field
// tagged `bt:"-"` is left out, and is zero after a load. Anything else is an error.
//
// Call these between updates. The game saves its own components, and recreates the entities.
package btsave
