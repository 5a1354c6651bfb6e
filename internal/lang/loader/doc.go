// Package loader turns tree files into compiled trees. Package treefile is its face for games,
// and package scenario for the command line.
package loader
