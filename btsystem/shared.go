package btsystem

import "time"

// IsShared reports whether the key, as this board sees it, lives on a squad's blackboard.
func (k Key[T]) IsShared(b Board) bool {
	a, _ := locate(b, k.definition(), false)
	return a != nil && a.flags&isSquad != 0
}

// Now gives the squad's clock, or 0 if it is gone. It runs with the system's, and a member's
// [Agent.TakeTurn] adds that member's share: a turn of a second for each of them adds one second.
func (q Squad) Now() time.Duration { return q.board.Now() }

func (a *agent) advanceSquad(dt time.Duration) {
	if a.flags&inSquad == 0 {
		return
	}
	squad := a.extra().squad
	share := dt / time.Duration(len(*squad.extra().members))
	squad.setClock(advance(squad.now(), share), squad.pace(), false)
	page, bit := squad.bits()
	page.awake &^= bit // setClock woke it, but a squad has no turns
}
