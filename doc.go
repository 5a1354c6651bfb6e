// Package kinome is the root of a library of Unreal-style behaviour trees for the donburi ECS.
// It has no code. Start with package btsystem, the engine, and package nodes.
package kinome
