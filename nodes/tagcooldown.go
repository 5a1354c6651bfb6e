package nodes

import (
	"fmt"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// TagCooldownOptions adjust how a node starts the cooldown in a key.
type TagCooldownOptions struct {
	// Extend adds the time to what is left, instead of replacing it.
	Extend bool
	// StartsOn lists the results that make a decorator start it. Empty for all.
	StartsOn []bt.Result
}

// TagCooldown is a [Cooldown] that is kept in a key, its tag, so that several
// branches or a whole squad can share it. With a time of 0 it obeys the tag
// but never starts it.
func TagCooldown[D Duration](tag bt.Key[Timer], d D, options ...TagCooldownOptions) bt.Decorator {
	return bt.NewDecorator(tagCooldown(newTagSetter(tag, d, options)))
}

// SetTagCooldownOnExit is a decorator that starts or extends the cooldown in a
// key when its node is left. Unlike [TagCooldown] it never refuses the node.
func SetTagCooldownOnExit[D Duration](tag bt.Key[Timer], d D, options ...TagCooldownOptions) bt.Decorator {
	return bt.NewDecorator(newTagSetter(tag, d, options))
}

// SetTagCooldown is a task that starts or extends the cooldown in a key, and succeeds.
func SetTagCooldown[D Duration](tag bt.Key[Timer], d D, options ...TagCooldownOptions) bt.Node {
	s := newTagSetter(tag, d, options)
	if len(s.StartsOn) > 0 {
		panic("nodes: the task SetTagCooldown takes no StartsOn; use SetTagCooldownOnExit")
	}
	return bt.NewTask(setTagCooldown{Tag: tag, Time: s.Time, Extend: s.Extend})
}

func newTagSetter[D Duration](tag bt.Key[Timer], d D, options []TagCooldownOptions) setTagCooldownOnExit {
	o, _ := optional("TagCooldownOptions", options)
	return setTagCooldownOnExit{Tag: tag, Time: valueOf[time.Duration](d), Extend: o.Extend, StartsOn: endings(o.StartsOn)}
}

func startTag(c *bt.Context, tag bt.Key[Timer], d time.Duration, extend bool) {
	if extend {
		d = saturatingAdd(TimeLeft(c, tag), max(d, 0))
	}
	StartTimer(c, tag, d)
}

func describeTag(tag bt.Key[Timer], d bt.Value[time.Duration], extend bool) string {
	if extend {
		return fmt.Sprintf("extend %v by %s", tag, describeTime(d))
	}
	return fmt.Sprintf("lock %v for %s", tag, describeTime(d))
}

type setTagCooldown struct {
	Tag    bt.Key[Timer]           `key:"written" help:"The key that holds the cooldown."`
	Time   bt.Value[time.Duration] `help:"How long the tag is locked."`
	Extend bool                    `help:"Add the time to what is left, instead of replacing it."`
}

func (*setTagCooldown) Name() string       { return "SetTagCooldown" }
func (*setTagCooldown) Icon() string       { return "lock" }
func (s *setTagCooldown) Describe() string { return describeTag(s.Tag, s.Time, s.Extend) }

func (s *setTagCooldown) Execute(c *bt.Context) bt.Result {
	startTag(c, s.Tag, s.Time.Get(c), s.Extend)
	return bt.Succeeded
}

func (s *setTagCooldown) Values(c *bt.Context, v bt.Verbosity) []string {
	return withDetails(c, v, lockValues(c, TimeLeft(c, s.Tag)), s.Time.Key())
}

type setTagCooldownOnExit struct {
	Tag      bt.Key[Timer]           `key:"read,written" help:"The key that holds the cooldown."`
	Time     bt.Value[time.Duration] `help:"How long the tag is locked when the node is left. 0 leaves it alone."`
	Extend   bool                    `help:"Add the time to what is left, instead of replacing it."`
	StartsOn []ending                `help:"The results that start the cooldown. Empty for all."`
	startsOn endingSet
}

func (*setTagCooldownOnExit) Name() string { return "SetTagCooldownOnExit" }
func (*setTagCooldownOnExit) Icon() string { return "lock" }

func (s *setTagCooldownOnExit) Describe() string {
	return describeTag(s.Tag, s.Time, s.Extend) + " after " + describeEndings(s.StartsOn)
}

func (s *setTagCooldownOnExit) Compile(*bt.Compiler) (err error) {
	s.startsOn, err = newEndingSet("starts-on", s.StartsOn)
	return err
}

func (s *setTagCooldownOnExit) Exit(c *bt.Context, r bt.Result) {
	if d := s.Time.Get(c); d > 0 && s.startsOn.has(r) {
		startTag(c, s.Tag, d, s.Extend)
	}
}

func (s *setTagCooldownOnExit) Values(c *bt.Context, v bt.Verbosity) []string {
	return withDetails(c, v, lockValues(c, TimeLeft(c, s.Tag)), s.Time.Key())
}

// tagCooldown has the same properties, and is a condition as well.
type tagCooldown setTagCooldownOnExit

func (d *tagCooldown) setter() *setTagCooldownOnExit { return (*setTagCooldownOnExit)(d) }

func (*tagCooldown) Name() string                      { return "TagCooldown" }
func (*tagCooldown) Icon() string                      { return "lock" }
func (d *tagCooldown) Describe() string                { return d.setter().Describe() + " and return Failed" }
func (*tagCooldown) AbortModes() []bt.AbortMode        { return actsOnEntry{}.AbortModes() }
func (d *tagCooldown) Observes() []bt.AnyKey           { return []bt.AnyKey{d.Tag} }
func (d *tagCooldown) Compile(k *bt.Compiler) error    { return d.setter().Compile(k) }
func (d *tagCooldown) Exit(c *bt.Context, r bt.Result) { d.setter().Exit(c, r) }

func (d *tagCooldown) Check(c *bt.Context) bool { return reached(c, c.After(TimeLeft(c, d.Tag))) }

func (d *tagCooldown) Values(c *bt.Context, v bt.Verbosity) []string { return d.setter().Values(c, v) }

func (d *tagCooldown) Timer(c *bt.Context) (left, total time.Duration) {
	if left = TimeLeft(c, d.Tag); left == 0 {
		return 0, 0
	}
	return left, max(left, d.Tag.Get(c).total)
}
