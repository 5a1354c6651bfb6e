package stubs

import (
	"cmp"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/loader"
)

var stubDefinitions = []bt.Definition{
	{Name: "Stub", Kind: bt.KindTask, Prototype: stubTask{}, Help: "Stands in for a game's task. Only the command line knows it."},
	{Name: "Stub", Kind: bt.KindService, Prototype: stubService{}, Help: "Stands in for a game's service. Only the command line knows it."},
}

// StandIn gives the Stub that runs in place of one of the game's types.
func StandIn(use loader.Use) any {
	text := stubFor(use)
	switch {
	case use.Type.Kind == bt.KindTask:
		return stubTask{stub: text}
	case use.Type.Kind == bt.KindComposite:
		return bt.Sequence("")
	case use.Type.Kind == bt.KindService:
		return stubService{stub: text}
	case !use.Condition:
		return stubDecorator{text}
	}
	condition := stubCondition{stub: text, name: use.Name, Passes: bt.Const(true)}
	if use.Type.Aborts == nil {
		return condition
	}
	return limitedCondition{condition, use.Type.Aborts}
}

// StandInForWarnings is StandIn for trees that are only looked at. A composite is then no
// Sequence, so that no warning counts on the game's being one.
func StandInForWarnings(use loader.Use) any {
	if use.Type.Kind == bt.KindComposite {
		return stubComposite{stub: stubFor(use)}
	}
	return StandIn(use)
}

func stubFor(use loader.Use) stub {
	return stub{typeName: use.Type.Name, description: use.Description, traits: use.Traits}
}

// standInForComponents makes HasComponent a declared type, since only the game has its components.
func standInForComponents(t *catalogue.Type) {
	t.Prototype = nil
	for i := range t.Properties {
		p := &t.Properties[i]
		p.Declared, p.Required = true, !p.Optional
	}
}

// stub shows a stand-in as the type that it stands in for.
type stub struct {
	typeName, description string
	traits                bt.Traits
}

func (s stub) Name() string     { return cmp.Or(s.typeName, "Stub") }
func (s stub) Describe() string { return s.description }

type outcome string

func (outcome) Choices() []string { return []string{"succeeded", "failed"} }

type stubTask struct {
	stub
	standsFor
	Set       []catalogue.Write `help:"Writes made when it starts."`
	After     *time.Duration    `min:"0" help:"How long it runs, or never. Left out, it finishes at once."`
	Result    []outcome         `help:"Its results, used in turn and round again. Left out, it succeeds."`
	AbortTime *time.Duration    `bt:"abort" min:"0" help:"How long its abort takes. Left out, no time."`
	EndTurn   bool              `help:"Ends the turn when it starts."`
	Starts    bt.Key[string]    `bt:",optional" help:"If this is succeeded or failed when it starts, it finishes so at once."`
	SlowAbort bt.Key[bool]      `bt:",optional" help:"If this is true, its abort lasts until an event finishes it."`
}

type stubMemory struct {
	Starts   int
	Deadline time.Duration
	// Update is when the timing began. As with Wait, even a time of zero lasts until the next.
	Update int
}

func (s *stubTask) Describe() string {
	text := s.description
	if s.typeName != "" {
		return text
	}
	switch {
	case s.After == nil:
		text = "at once"
	case *s.After == bt.Never:
		return "never ends"
	default:
		text = "after " + s.After.String()
	}
	results := "succeeded"
	for i, r := range s.Result {
		if i == 0 {
			results = string(r)
		} else {
			results += ", then " + string(r)
		}
	}
	return results + " " + text
}

func (s *stubTask) Execute(c *bt.Context, m *stubMemory) bt.Result {
	m.Starts++
	catalogue.Apply(c, s.Set)
	if s.EndTurn {
		c.EndTurn()
	}
	if r := resultIn(c, s.Starts); r != bt.InProgress {
		return r
	}
	if s.After == nil {
		return s.result(m)
	}
	offerHandle(c)
	return m.begin(c, *s.After)
}

func (s *stubTask) Tick(c *bt.Context, m *stubMemory) bt.Result {
	switch {
	case m.Deadline == bt.Never || c.Now() < m.Deadline || c.System().Updates() == m.Update:
		c.WakeAt(m.Deadline)
		return bt.InProgress
	case c.Aborting():
		return bt.Aborted
	}
	return s.result(m)
}

func (s *stubTask) Timer(c *bt.Context, m *stubMemory) (left, total time.Duration) {
	if s.After == nil || *s.After == bt.Never || c.Aborting() || !c.Agent().State(c.Place()).Running {
		return 0, 0
	}
	return max(0, m.Deadline-c.Now()), *s.After
}

func (s *stubTask) Abort(c *bt.Context, m *stubMemory) bt.Result {
	if s.SlowAbort.Name() != "" && s.SlowAbort.Get(c) {
		return m.begin(c, bt.Never)
	}
	if s.AbortTime == nil {
		return bt.Aborted
	}
	return m.begin(c, *s.AbortTime)
}

func (s *stubTask) result(m *stubMemory) bt.Result {
	if len(s.Result) > 0 && s.Result[max(m.Starts-1, 0)%len(s.Result)] == "failed" {
		return bt.Failed
	}
	return bt.Succeeded
}

func (m *stubMemory) begin(c *bt.Context, d time.Duration) bt.Result {
	m.Deadline, m.Update = c.After(d), c.System().Updates()
	c.WakeAt(m.Deadline)
	return bt.InProgress
}

type stubService struct {
	stub
	standsFor
	Set     []catalogue.Write `help:"Writes made each time it runs."`
	Runs    []int             `help:"The only updates in which it runs, if it is due."`
	OnEntry []int             `help:"With runs, further updates in which the trace has it run when its node is entered."`
}

func (s *stubService) Run(c *bt.Context) {
	if !Skips(c.Place(), c.System().Updates()) {
		catalogue.Apply(c, s.Set)
	}
}

type stubCondition struct {
	stub
	name   string // that the file gives it, if any
	Passes bt.Value[bool]
}

func (s *stubCondition) Check(c *bt.Context) bool {
	for _, name := range []string{s.name, s.typeName} {
		if passes, given := bt.Local[remote](c.System()).verdicts[name]; given {
			return passes
		}
	}
	return s.Passes.Get(c)
}

func (s *stubCondition) Observes() []bt.AnyKey { return []bt.AnyKey{s.Passes.Key()} }

// limitedCondition is a type of its own, because warnings spare a condition that limits its modes.
type limitedCondition struct {
	stubCondition
	aborts []bt.AbortMode
}

func (s *limitedCondition) AbortModes() []bt.AbortMode { return s.aborts }

type stubDecorator struct{ stub }

// These hooks do nothing, but tell warnings that the game's decorator might.

func (stubDecorator) Enter(*bt.Context)                                 {}
func (stubDecorator) ChangeResult(_ *bt.Context, r bt.Result) bt.Result { return r }

// stubComposite is a composite of which nothing is known but its traits. It is never run.
type stubComposite struct{ stub }

func (stubComposite) Next(*bt.Context, int, bt.Result) (int, bt.Result) { return 0, bt.Failed }
