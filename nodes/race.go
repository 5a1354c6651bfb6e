package nodes

import bt "github.com/kinome/kinome/btsystem"

// Race is a composite whose children run side by side. The first to finish or
// be refused decides the result, and the others are aborted.
func Race(name string) bt.Node { return bt.NewComposite(race{}).Named(name) }

type race struct{ lastResult }

func (race) Name() string     { return "Race" }
func (race) Icon() string     { return "flag" }
func (race) Describe() string { return "the first to finish decides" }

func (race) Join(_ *bt.Context, _ int, r bt.Result) bt.Result { return r }
