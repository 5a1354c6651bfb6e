// Package treefile reads behaviour trees from YAML or JSON files, and reloads them while a game runs.
//
//   - To make a game's own nodes usable in files, see [Registry.Add].
//   - To load files, from disk or from an embed.FS, see [Registry.Load].
//   - To apply a designer's edits to running agents, see [Library.Watch].
//   - To check trees without the game, or complete them in an editor, see [Registry.Catalogue] and [Registry.JSONSchema].
//
// A bad file gives a [btsystem.Problems] error with every mistake and its file, line and column.
// A mistake in registering panics. The file format is described in docs/files.md.
package treefile
