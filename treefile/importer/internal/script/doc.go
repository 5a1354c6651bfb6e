// Package script translates the BehaviorTree.CPP scripts that are plain comparisons and assignments.
package script
