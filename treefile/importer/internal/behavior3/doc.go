// Package behavior3 reads the JSON of the behavior3 editor, with the node names of behavior3js and of bot_army.
package behavior3
