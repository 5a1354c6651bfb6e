package nodes

import "slices"

// These say what becomes of a disabled child: see [bt.Node.Disabled].

func (*ifElse) DropChild(int) bool { return false }

func (s *randomSelector) DropChild(i int) bool {
	s.Weights = without(s.Weights, i)
	return true
}

func (s *randomSequence) DropChild(i int) bool {
	s.Weights = without(s.Weights, i)
	return true
}

func (u *utilitySelector) DropChild(i int) bool {
	u.Scores, u.functions = without(u.Scores, i), without(u.functions, i)
	return true
}

// without leaves the list as it is, since other trees may share it.
func without[T any](list []T, i int) []T {
	if i >= len(list) {
		return list
	}
	return slices.Concat(list[:i], list[i+1:])
}
