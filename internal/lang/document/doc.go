// Package document reads YAML as people save it into values that know their place in the file,
// and collects the problems found in them.
package document
