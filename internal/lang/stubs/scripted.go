package stubs

import (
	"slices"
	"strconv"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/seam"
)

// These Stubs take every answer from a key, so that a scenario's events can have them do what a game's nodes did.

var scriptedDefinitions = []bt.Definition{
	{Name: "Stub", Kind: bt.KindDecorator, Prototype: scriptedDecorator{}, Help: "Stands in for a game's decorator, with answers from keys. Only the command line knows it."},
	{Name: "StubComposite", Kind: bt.KindComposite, Prototype: scriptedComposite{}, Help: "Stands in for a composite that runs one child at a time, with choices from keys. Only the command line knows it."},
	{Name: "StubParallel", Kind: bt.KindComposite, Prototype: scriptedParallel{}, Help: "Stands in for a composite that runs its children side by side, until a key decides. Only the command line knows it."},
}

// standsFor is the property that every Stub in place has.
type standsFor struct {
	For string `help:"The type that it stands for, which is its name if it has none."`
}

// resultIn reads succeeded or failed from a key. Anything else, and a key that is left out, is InProgress.
func resultIn(c *bt.Context, key bt.Key[string]) bt.Result {
	if key.Name() == "" {
		return bt.InProgress
	}
	return map[string]bt.Result{"succeeded": bt.Succeeded, "failed": bt.Failed}[key.Get(c)]
}

// omitUnless drops a hook if the key with its answers is left out.
func omitUnless(k *bt.Compiler, hook string, keys ...bt.AnyKey) {
	if !slices.ContainsFunc(keys, func(key bt.AnyKey) bool { return key.Name() != "" }) {
		k.OmitHook(hook)
	}
}

type scriptedDecorator struct {
	standsFor
	Passes      bt.Key[bool]   `bt:",optional" help:"Its condition."`
	Watches     []bt.AnyKey    `bt:",optional" help:"Keys to observe in place of that one, which is then polled."`
	Restarts    bool           `help:"Its node restarts whenever the condition passes."`
	IsReady     bt.Key[bool]   `bt:"ready,optional" help:"Its node does not start until this is true."`
	Repeats     bt.Key[bool]   `bt:",optional" help:"Its node runs again if this is true when it ends."`
	AtOnce      bool           `help:"Those repeats follow in the same turn."`
	BeforeRound bt.Key[string] `bt:",optional" help:"If this is succeeded or failed before a round, that ends the repeats."`
	IfSucceeded bt.Key[string] `bt:",optional" help:"The result that it makes of a success."`
	IfFailed    bt.Key[string] `bt:",optional" help:"The result that it makes of a failure."`
}

// unusedMemory is there since only a decorator with memory has a say before rounds.
type unusedMemory struct{ Unused bool }

func (d *scriptedDecorator) Compile(k *bt.Compiler) error {
	if d.Restarts {
		k.RestartsWhenPassing()
	}
	if d.AtOnce {
		k.RepeatsAtOnce()
	}
	if d.BeforeRound.Name() != "" {
		bt.BeforeRounds(k, func(c *bt.Context, _ *unusedMemory) bt.Result { return resultIn(c, d.BeforeRound) })
	}
	omitUnless(k, "Check", d.Passes)
	omitUnless(k, "Ready", d.IsReady)
	omitUnless(k, "Repeat", d.Repeats)
	omitUnless(k, "ChangeResult", d.IfSucceeded, d.IfFailed)
	return nil
}

func (d *scriptedDecorator) Observes() []bt.AnyKey {
	if len(d.Watches) > 0 {
		return d.Watches
	}
	return []bt.AnyKey{d.Passes}
}

func (d *scriptedDecorator) Check(c *bt.Context) bool {
	if len(d.Watches) > 0 {
		c.WakeAt(c.Now())
	}
	return d.Passes.Get(c)
}

func (d *scriptedDecorator) Ready(c *bt.Context) bool { return d.IsReady.Get(c) }

func (d *scriptedDecorator) Repeat(c *bt.Context, _ *unusedMemory, _ bt.Result) bool {
	return d.Repeats.Get(c)
}

func (d *scriptedDecorator) ChangeResult(c *bt.Context, r bt.Result) bt.Result {
	key := d.IfFailed
	if r == bt.Succeeded {
		key = d.IfSucceeded
	}
	if changed := resultIn(c, key); changed != bt.InProgress {
		return changed
	}
	return r
}

type scriptedComposite struct {
	standsFor
	First    bt.Key[string] `bt:",optional" help:"The child to start with, counted from 0; or succeeded or failed."`
	Then     bt.Key[string] `bt:",optional" help:"The same, after a child has ended. Left out, that child's result is its own."`
	Prefers  bt.Key[string] `bt:",optional" key:"observed,written" help:"A child that takes over from the running one. The key is then cleared."`
	Outranks bt.Key[bool]   `bt:",optional" help:"Whether a child whose gate opens takes over. Left out, its children have no gates."`
}

func (s *scriptedComposite) Compile(k *bt.Compiler) error {
	if s.Outranks.Name() != "" {
		k.HearsGates(func(c *bt.Context, _, _ int) bool { return s.Outranks.Get(c) })
	}
	omitUnless(k, "Reconsider", s.Prefers)
	return nil
}

func (s *scriptedComposite) Observes() []bt.AnyKey { return []bt.AnyKey{s.Prefers} }

func (s *scriptedComposite) Next(c *bt.Context, previous int, r bt.Result) (int, bt.Result) {
	key := s.Then
	if previous < 0 {
		key = s.First
	}
	if child, ok := childIn(c, key); ok {
		return child, bt.InProgress
	}
	if chosen := resultIn(c, key); chosen != bt.InProgress {
		return 0, chosen
	}
	if previous < 0 {
		return 0, bt.InProgress
	}
	return 0, r
}

func (s *scriptedComposite) Reconsider(c *bt.Context, current int) int {
	child, ok := childIn(c, s.Prefers)
	if !ok {
		return current
	}
	s.Prefers.Clear(c)
	return child
}

func childIn(c *bt.Context, key bt.Key[string]) (child int, ok bool) {
	if key.Name() == "" {
		return 0, false
	}
	child, err := strconv.Atoi(key.Get(c))
	return child, err == nil && child >= 0 && child < len(c.Place().Children())
}

type scriptedParallel struct {
	standsFor
	Decides bt.Key[string] `bt:",optional" help:"If this is succeeded or failed when a child ends, that is its result."`
}

func (s *scriptedParallel) Join(c *bt.Context, _ int, _ bt.Result) bt.Result {
	return resultIn(c, s.Decides)
}

// Skips reports whether a place is a service's Stub that lists the updates of its runs, and not this one.
func Skips(p *bt.Place, update int) bool {
	runs, _ := p.Property("runs").([]int)
	return len(runs) > 0 && IsStandIn(p) && !slices.Contains(runs, update)
}

// RunsOnEntry reports whether a place is a service's Stub that lists this update for a run at its node's entry.
func RunsOnEntry(p *bt.Place, update int) bool {
	runs, _ := p.Property("on-entry").([]int)
	return slices.Contains(runs, update) && IsStandIn(p)
}

// IsStandIn reports whether a place is a Stub.
func IsStandIn(p *bt.Place) bool {
	_, ok := seam.Of[bt.System]().Part(p).Impl.(interface{ isStub() })
	return ok
}

func (stub) isStub() {}
