package nodes

import (
	"errors"
	"fmt"
	"math"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// RandomSelector is a composite that tries its children in a random order
// until one succeeds.
//
// Weights, if given, are one for each child: the heavier, the sooner it tends
// to come, and a child of weight 0 is left out. Constants must not be negative
// or all 0. A key that is negative or NaN counts as 0, and if that leaves no
// child to try, the composite fails.
func RandomSelector(name string, weights ...bt.Value[float64]) bt.Node {
	return bt.NewComposite(randomSelector{Weights: slices.Clone(weights)}).Named(name)
}

// RandomSequence is a composite that tries its children in a random order
// until one fails. Its weights are like those of [RandomSelector].
func RandomSequence(name string, weights ...bt.Value[float64]) bt.Node {
	return bt.NewComposite(randomSequence{Weights: slices.Clone(weights)}).Named(name)
}

type randomSelector struct {
	shuffle
	Weights []bt.Value[float64] `min:"0" help:"One for each child; 0 leaves it out. Empty for equal chances."`
}

func (*randomSelector) Name() string                   { return "RandomSelector" }
func (s *randomSelector) Compile(k *bt.Compiler) error { return s.compile(k, s.Weights, bt.Succeeded) }

type randomSequence struct {
	shuffle
	Weights []bt.Value[float64] `min:"0" help:"One for each child; 0 leaves it out. Empty for equal chances."`
}

func (*randomSequence) Name() string                   { return "RandomSequence" }
func (s *randomSequence) Compile(k *bt.Compiler) error { return s.compile(k, s.Weights, bt.Failed) }

// shuffle draws children without replacement. The engine knows which have been
// tried in this round, so it needs no memory.
type shuffle struct {
	weights  []bt.Value[float64]
	children int
	stopsAt  bt.Result
}

func (*shuffle) Icon() string { return "dice" }

func (s *shuffle) Describe() string {
	if len(s.weights) == 0 {
		return "equal chances"
	}
	return "weights " + joinAll(s.weights, ", ")
}

func (s *shuffle) compile(k *bt.Compiler, weights []bt.Value[float64], stopsAt bt.Result) error {
	*s = shuffle{weights: weights, children: k.Children(), stopsAt: stopsAt}
	if len(weights) == 0 {
		return nil
	}
	if !slices.ContainsFunc(weights, func(w bt.Value[float64]) bool { return !isZeroConstant(w) }) {
		return errors.New("all its weights are 0; make at least one greater than 0")
	}
	return checkOnePerChild(k, "weights", len(weights))
}

func (s *shuffle) weight(c *bt.Context, child int) float64 {
	if len(s.weights) == 0 {
		return 1
	}
	if w := s.weights[child].Get(c); w > 0 {
		return min(w, math.MaxFloat64/(1<<20)) // so that the sum over any tree's children is finite
	}
	return 0
}

func (s *shuffle) Next(c *bt.Context, previous int, r bt.Result) (int, bt.Result) {
	if previous < 0 {
		r = bt.Failed
	} else if r == s.stopsAt {
		return 0, r
	}
	if child := s.draw(c); child >= 0 {
		return child, bt.InProgress
	}
	return 0, r
}

// draw picks a child that has not been tried, or gives -1.
func (s *shuffle) draw(c *bt.Context) int {
	total := 0.0
	for i := range s.children {
		if c.ChildResult(i) == bt.InProgress {
			total += s.weight(c, i)
		}
	}
	if total == 0 {
		return -1
	}
	// The conversion keeps the product from being fused with the subtraction below.
	rest, chosen := float64(c.Rand().Float64()*total), -1
	for i := 0; i < s.children && rest >= 0; i++ {
		if w := s.weight(c, i); w > 0 && c.ChildResult(i) == bt.InProgress {
			rest, chosen = rest-w, i
		}
	}
	return chosen
}

func (s *shuffle) Values(c *bt.Context, _ bt.Verbosity) []string {
	return childValues(c, func(child int) float64 { return s.weight(c, child) })
}

// childValues gives a line for each child of a composite: "Attack: 0.75".
func childValues(c *bt.Context, value func(child int) float64) []string {
	var lines []string
	for i, child := range c.Place().Children() {
		lines = append(lines, fmt.Sprintf("%s: %.4g", child.Name(), value(i)))
	}
	return lines
}
