// Package script reads the scripts of BehaviorTree.CPP, by the grammar of version 4.10.
package script
