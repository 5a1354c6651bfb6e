package nodes

import (
	"fmt"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
)

// IsSet is a condition that passes while a key holds something other than its
// zero value: true, a number other than 0, a live entity and the like.
func IsSet(key bt.AnyKey) bt.Decorator { return bt.NewDecorator(isSet{Key: key}) }

type isSet struct {
	Key bt.AnyKey `key:"observed" help:"The key to look at."`
	// The commonest types are read directly.
	flag   bt.Key[bool]
	entity bt.Key[donburi.Entity]
}

func (*isSet) Name() string            { return "IsSet" }
func (*isSet) Icon() string            { return "eye" }
func (d *isSet) Describe() string      { return fmt.Sprint(d.Key) }
func (d *isSet) Observes() []bt.AnyKey { return []bt.AnyKey{d.Key} }

func (d *isSet) Compile(*bt.Compiler) error {
	d.flag, _ = bt.As[bool](d.Key)
	d.entity, _ = bt.As[donburi.Entity](d.Key)
	return nil
}

func (d *isSet) Check(c *bt.Context) bool {
	switch {
	case d.flag != bt.Key[bool]{}:
		return d.flag.Get(c)
	case d.entity != bt.Key[donburi.Entity]{}:
		return d.entity.Get(c) != donburi.Null
	}
	return d.Key.IsSet(c)
}

func (d *isSet) Comparisons() []keyComparison {
	if d.flag == (bt.Key[bool]{}) && d.entity == (bt.Key[donburi.Entity]{}) {
		return nil
	}
	return notZero(d.Key)
}

func (d *isSet) Values(c *bt.Context, _ bt.Verbosity) []string { return keyValues(c, d.Key) }
