// Package seam lets a public package offer functions to the rest of this module without exporting them to games,
// since what is exported stays. The compiler checks every call, and nothing is registered at run time.
package seam

// Offer is embedded, under an unexported name, by a type whose package offers the methods of Functions.
type Offer[Functions any] struct{}

func (Offer[Functions]) offered() (f Functions) { return f }

// Of gives what a type offers, as in seam.Of[bt.System]().Saving(s).
func Of[Owner interface{ offered() Functions }, Functions any]() (f Functions) { return f }
