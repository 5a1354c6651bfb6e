package nodes

import (
	"fmt"

	bt "github.com/kinome/kinome/btsystem"
)

// IsSet is a condition that passes while a key holds something other than its
// zero value: true, a number other than 0, a live entity and the like.
func IsSet(key bt.AnyKey) bt.Decorator { return bt.NewDecorator(isSet{Key: key}) }

type isSet struct {
	Key bt.AnyKey `help:"The key to look at."`
}

func (*isSet) Name() string               { return "IsSet" }
func (*isSet) Icon() string               { return "eye" }
func (d *isSet) Describe() string         { return fmt.Sprint(d.Key) }
func (d *isSet) Observes() []bt.AnyKey    { return []bt.AnyKey{d.Key} }
func (d *isSet) Check(c *bt.Context) bool { return d.Key.IsSet(c) }

func (d *isSet) Values(c *bt.Context, _ bt.Verbosity) []string { return keyValues(c, d.Key) }
