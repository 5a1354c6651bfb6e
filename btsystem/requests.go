package btsystem

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/kinome/kinome/internal/base/values"
)

// requests are what a node's Compile hook has asked of the engine. Only the trees that hold such a node pay for them.
type requests struct {
	resumes      *resumePolicy
	beforeRound  func(*Context) Result
	outranks     func(c *Context, child, running int) bool // of a composite whose children have gates
	atOnce       bool                                      // its repeats do not wait for the next turn
	restarts     bool                                      // its node restarts when its condition passes
	runsOnChange bool                                      // a service that may sleep
	perCall      bool                                      // its memory ends with the subtree call
	perRun       bool                                      // its memory ends with each run
}

// Resumes makes the decorator being compiled a Resume (rule 46): after an abort, its branch goes on from where
// it was, unless the time has passed or the key, which may be nil, has changed.
// The engine supplies the decorator's memory, Values and Timer, so it must have no memory of its own.
func (k *Compiler) Resumes(within Value[time.Duration], resetOn AnyKey) {
	b := k.current
	if !k.asks("Resumes", b.kind == KindDecorator && b.memory == nil, "a decorator without memory") {
		return
	}
	b.resumes = &resumePolicy{within, definitionOf(resetOn)}
	b.memory, b.values, b.timer = values.For[resumeMemory](), resumeValues, resumeTimer
	b.methods = append(b.methods, "Values", "Timer")
}

// RepeatsAtOnce lets the repeats that the decorator being compiled asks for follow in the same turn (rule 49).
func (k *Compiler) RepeatsAtOnce() {
	k.current.atOnce = k.asks("RepeatsAtOnce", k.current.repeat != nil, "a decorator with a Repeat hook")
}

// BeforeRounds has a function called when a round of the node is about to begin, perhaps twice, for the
// decorator being compiled. It gives InProgress to let the round run. Any other result ends the decorator's
// repeats, and passes through the decorators listed before it. M is the memory of the decorator's hooks.
func BeforeRounds[M any](k *Compiler, ask func(c *Context, memory *M) Result) {
	b := k.current
	fits := b.repeat != nil && b.memory != nil && b.memory.Go == reflect.TypeFor[M]()
	if k.asks("BeforeRounds", fits, "a decorator whose Repeat hook has that memory") {
		b.beforeRound = func(c *Context) Result { return ask(c, (*M)(c.memory())) }
	}
}

// RestartsWhenPassing has the condition being compiled restart its node whenever it passes while
// the node is entered (rule 25). So its Enter hook must use up whatever made it pass.
func (k *Compiler) RestartsWhenPassing() {
	k.current.restarts = k.asks("RestartsWhenPassing", k.current.check != nil, "a decorator with a Check hook")
}

// HearsGates lets the children of the composite being compiled have gates (rule 50). When one opens,
// outranks says whether that child may take over from the running one. It must change nothing.
func (k *Compiler) HearsGates(outranks func(c *Context, child, running int) bool) {
	if k.asks("HearsGates", k.current.next != nil, "a composite with a Next hook") {
		k.current.outranks = outranks
	}
}

// ForgetsAfterCall has the memory of the node being compiled zeroed when the call of its subtree is over (rule 51).
func (k *Compiler) ForgetsAfterCall() {
	k.current.perCall = k.asks("ForgetsAfterCall", k.current.memory != nil, "a node with memory")
}

// ForgetsAfterRun has the memory of the task being compiled zeroed after each run, so that tasks which never run together can share
// its room. Values and Timer are then asked only during a run. The memory must hold no references, and no hook may need it between runs.
func (k *Compiler) ForgetsAfterRun() {
	b := k.current
	hasHookBetweenRuns := b.initMemory != nil || b.restored != nil || b.abandoned != nil || b.keyChanged != nil
	fits := b.kind == KindTask && b.memory != nil && b.memory.Raw && !hasHookBetweenRuns
	b.perRun = k.asks("ForgetsAfterRun", fits, "a task with plain memory, and no InitMemory, Restored, Abandoned or KeyChanged hook")
}

// RunsOnChange has the service being compiled also run when a key that it observes has changed, unless it made the change.
// Its Run hook may call [Context.WakeAt] to put the next run off, with [Never] until such a change (rule 16).
func (k *Compiler) RunsOnChange() {
	k.current.runsOnChange = k.asks("RunsOnChange", k.current.kind == KindService, "a service")
}

// OmitHook drops a hook that the properties of the node being compiled make needless, with the time and storage that it would take.
func (k *Compiler) OmitHook(name string) {
	b := k.current
	at := slices.IndexFunc(hookRules, func(r hookRule) bool { return r.name == name && r.omit != nil && slices.Contains(r.kinds, b.kind) })
	if k.asks(fmt.Sprintf("OmitHook(%q)", name), at >= 0, "a node that can have that hook") {
		hookRules[at].omit(&b.hooks)
		b.methods = slices.DeleteFunc(b.methods, func(method string) bool { return method == name })
	}
}

// asks reports a request that does not fit the node, and gives fits back.
func (k *Compiler) asks(request string, fits bool, whom string) bool {
	if !fits {
		k.report(fmt.Sprintf("its Compile hook calls %s, which is for %s", request, whom), "remove the call")
	}
	return fits
}

// classifyRequests notes on a node what its decorators have asked for.
func (l *linker) classifyRequests(n *node) {
	n.withBeforeRound = having(n.decorators, func(p *Place) bool { return p.beforeRound != nil })
	n.restarters = having(n.decorators, func(p *Place) bool { return p.restarts })
	l.linkResume(n)
	n.hasPrelude = n.mayResume || n.withBeforeRound != nil
}
