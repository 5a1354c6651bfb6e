package btsystem

// IsShared reports whether the key, as this board sees it, lives on a squad's blackboard.
func (k Key[T]) IsShared(b Board) bool {
	a, _ := locate(b, k.definition(), false)
	return a != nil && a.flags&isSquad != 0
}
