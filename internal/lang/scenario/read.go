package scenario

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/loader"
)

// With these, any tree file can be tried without a `run` section.
const (
	defaultStep    = 100 * time.Millisecond
	defaultUpdates = 10
)

// plan is one `run`, with its names looked up in one load of the trees.
type plan struct {
	tree    *bt.Tree
	step    time.Duration
	updates int
	seed    uint64
	agent   body
	bodies  map[donburi.Entity]body // of the entities that have one
	events  map[int][]event         // by update
	checks  map[int][]check         // by update
	expect  *document.Node

	isTest, finishesStubs bool
}

// body is how an entity starts.
type body struct {
	at     dmath.Vec2
	facing float64
	tags   []donburi.IComponentType
}

type check struct {
	at   *document.Node
	that bt.Value[bool]
}

// reader reads one `run`.
type reader struct {
	plan
	report     *document.Report
	scope      *loader.Scope
	cast       *cast
	conditions []string // that `passes` can name
}

// readPlan reads a run, which may be nil. expect is the file's own section, if that belongs to it.
func readPlan(result *loader.Result, c *cast, run, expect *document.Node) plan {
	r := reader{report: result.Report, cast: c, conditions: result.StubConditions()}
	fields := r.report.Fields(run, "run",
		"name", "tree", "step", "updates", "seed", "at", "facing", "entities", "events", "checks", "stubs", "expect")
	r.readExpect(fields["expect"], expect)
	r.isTest = r.expect != nil || len(fields["checks"].AsList()) > 0
	r.readClock(fields)
	r.scope = result.FirstScope()
	if n := fields["tree"]; n != nil {
		r.scope = result.Scope(n)
	}
	if r.scope == nil {
		return r.plan
	}
	r.tree = r.scope.Tree()
	r.agent, r.bodies = r.readBody(fields), map[donburi.Entity]body{}
	for _, entry := range r.report.Entries(fields["entities"], "entities") {
		if isNoEntity(entry.Key) || entry.Key.Text == self {
			r.report.Add(entry.Key, "an entity cannot be called "+entry.Key.String(), "rename it")
		}
		r.bodies[c.entity(entry.Key.Text)] = r.readBody(r.report.Fields(entry.Value, "an entity", "at", "facing", "tags"))
	}
	r.readEvents(fields["events"].AsList())
	r.readChecks(fields["checks"].AsList())
	return r.plan
}

func isNoEntity(name *document.Node) bool {
	return name.Is("none") || name.Is("false") || name.Text == "0"
}

func (r *reader) readExpect(own, ofFile *document.Node) {
	if own != nil && ofFile != nil {
		r.report.Add(own, "the scenario has two `expect` sections, the other at "+ofFile.Place(), "remove one")
	}
	r.expect = cmp.Or(own, ofFile)
	for _, n := range r.expect.AsList() {
		r.report.Text(n, "expect")
	}
}

func (r *reader) readClock(fields map[string]*document.Node) {
	r.step, r.updates = defaultStep, defaultUpdates
	if n := fields["step"]; n != nil {
		r.step = r.readStep(n)
	}
	if n := fields["updates"]; n != nil {
		if updates, ok := r.report.Int(n, "updates", 0, math.MaxInt32-1); ok {
			r.updates = int(updates)
		}
	}
	if n := fields["seed"]; n != nil {
		r.seed, _ = r.report.Uint(n, "seed", math.MaxUint64)
	}
}

func (r *reader) readStep(n *document.Node) time.Duration {
	step, _ := r.report.Duration(n, "step")
	if step < 0 {
		r.report.Add(n, "step is negative: "+n.String(), "use 0 or more")
	}
	return step
}

func (r *reader) readBody(fields map[string]*document.Node) (b body) {
	if n := fields["at"]; n != nil {
		b.at = r.readPoint(n, "at")
	}
	if n := fields["facing"]; n != nil {
		b.facing, _ = r.report.Float(n, "facing")
	}
	for _, n := range fields["tags"].AsList() {
		if tag, ok := r.scope.Component(n); ok && !slices.Contains(b.tags, tag) {
			b.tags = append(b.tags, tag)
		}
	}
	return b
}

func (r *reader) readPoint(n *document.Node, what string) dmath.Vec2 {
	value, _ := r.scope.Constant(n, catalogue.KeyType{Go: catalogue.VectorType}, what)
	return value.(dmath.Vec2)
}

// readUpdate reads the number of the update that an event or a check belongs to. It is 0 after a problem.
func (r *reader) readUpdate(owner, n *document.Node, what, relation string) int {
	if n == nil {
		if owner.Kind == document.Mapping || owner.Empty() {
			r.report.Add(owner, "the "+what+" has no update", "add `update:` with the number of the update that it comes "+relation)
		}
		return 0
	}
	update, _ := r.report.Int(n, "update", 1, math.MaxInt32)
	return int(update)
}

func (r *reader) readChecks(list []*document.Node) {
	r.checks = map[int][]check{}
	for _, n := range list {
		fields := r.report.Fields(n, "a check", "update", "that")
		update := r.readUpdate(n, fields["update"], "check", "after")
		if update > r.updates { // an error, since the test would pass without it
			r.report.Add(fields["update"], fmt.Sprintf("the check is never made, since the run has %d updates", r.updates), "raise `updates`, or remove the check")
		}
		if fields["that"] == nil {
			r.report.Add(n, "the check says nothing", "add `that:` with an expression, such as Ammo == 2")
		} else if that, ok := r.scope.Condition(fields["that"], "a check"); ok {
			r.checks[update] = append(r.checks[update], check{fields["that"], that})
		}
	}
}
