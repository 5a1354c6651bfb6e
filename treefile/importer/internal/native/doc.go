// Package native turns the model of a foreign tree into a Kinome tree file. It settles the keys,
// translates each tree after those that it calls, declares the game's types, and writes YAML.
// Wherever the result would behave differently, it adds a note to the project.
package native
