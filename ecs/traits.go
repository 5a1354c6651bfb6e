package btecs

import bt "github.com/kinome/kinome/btsystem"

func (mirror[C, T]) Traits() bt.Traits { return bt.Traits{Complete: true} }

// Traits is not complete, since the function that makes the event may read any key.
func (publish[In, E]) Traits() bt.Traits {
	return bt.Traits{Always: bt.Succeeded, Ends: bt.EndsByItself}
}
