// Package catalogue knows the node types, key types and schemas that files may name, and describes
// them as a catalogue file, a JSON Schema and a reference page.
package catalogue
