package nodes

import (
	"fmt"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// ResumeOptions say when a [Resume] starts afresh after all.
type ResumeOptions struct {
	// Within is how long after the abort it still goes back. The zero Value sets no limit.
	Within bt.Value[time.Duration]
	// ResetOn is a key that makes it start afresh, if it has changed since the interrupted task started.
	ResetOn bt.AnyKey

	_ [0]func() // not comparable, so that fields of any type can be added
}

// Resume is a decorator whose branch goes on from where it was aborted. When its node is next entered, the
// composites beneath go back to the children that they were at, loops keep their counts, and the interrupted
// task starts again. Conditions on the way are checked as usual. A run that ends by itself leaves nothing to go back to.
func Resume(options ...ResumeOptions) bt.Decorator {
	o, _ := optional("ResumeOptions", options)
	if isLeftOut(o.Within) {
		o.Within = bt.Const(bt.Never)
	}
	return bt.NewDecorator(resume{Within: o.Within, ResetOn: o.ResetOn})
}

type resume struct {
	Within  bt.Value[time.Duration] `help:"How long after the abort it still goes back. A key is read at the abort."`
	ResetOn bt.AnyKey               `bt:",optional" help:"A key that makes it start afresh, if it has changed since the interrupted task started."`
}

func (*resume) Name() string      { return "Resume" }
func (*resume) Icon() string      { return "pin" }
func (*resume) Traits() bt.Traits { return usesOnlyItsKeys }

func (d *resume) Describe() string {
	text := "go on after an abort"
	if d.Within.Key() != nil || d.Within.Get(nil) != bt.Never {
		text += " within " + describeTime(d.Within)
	}
	if d.ResetOn != nil {
		text += fmt.Sprintf(", unless %v changes", d.ResetOn)
	}
	return text
}

func (d *resume) Compile(k *bt.Compiler) error {
	k.Resumes(d.Within, d.ResetOn)
	return checkOptionalKey("reset-on", d.ResetOn)
}
