// Package edit changes tree files as a designer thinks of them: it adds and moves nodes, sets their
// properties, and renames keys and trees wherever they are used.
//
// A [Project] holds the files in memory, and says what is in them: trees, their parts, the parts'
// fields, keys and their uses. It does so for files with mistakes too. [Project.Apply] makes edits,
// all or none, through package splice, which keeps the rest of each file's text. Nothing here
// touches the disk.
package edit
