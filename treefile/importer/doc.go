// Package importer turns trees from other tools into Kinome tree files.
//
// [Import] reads the JSON of the behavior3 editor, and the XML of BehaviorTree.CPP 3 and 4 and of Groot.
// The result is one file that stands alone: includes are merged into it, and the game's own node types
// are declared in it. Behaviour is kept, or a [Note] names the node and says what differs.
// The page docs/importing.md has the mapping.
package importer
