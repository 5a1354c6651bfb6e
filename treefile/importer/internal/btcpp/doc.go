// Package btcpp reads the XML of BehaviorTree.CPP 3 and 4, and Groot projects.
package btcpp
