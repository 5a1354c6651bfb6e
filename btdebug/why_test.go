package btdebug_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

func TestWhyNamesTheRefusingCondition(t *testing.T) {
	cooldown := nodes.Cooldown(1500 * time.Millisecond).Aborts(bt.LowerPriority)
	start(t, root(
		idle("Flee").With(nodes.Compare(health, "<", 30)),
		idle("Hide").With(gate(danger)),
		idle("Shoot").With(nodes.IsSet(near).Not()),
		finish("Attack", bt.Failed).With(cooldown),
		idle("Patrol"),
	), near).update(3).
		says("Attack", "refused by Cooldown, restart in 1.2s").
		says("Flee", "refused by Compare (Health < 30), Health: 100").
		says("Hide", "refused by IsSet, Danger: false").
		says("Shoot", "refused by not IsSet, Near: true")
}

func TestWhyLeadsWithOneCause(t *testing.T) {
	hurt := nodes.If(bt.Computed("Health < 30", func(c *bt.Context) bool { return health.Get(c) < 30 }, health))
	many := nodes.And(nodes.Compare(health, "<", 30), nodes.IsSet(danger), nodes.IsSet(near))
	start(t, root(
		bt.Selector("Fight").With(gate(target).Named("Sees the fox")).Of(idle("Attack").With(nodes.IsSet(near).Named("In range"))),
		idle("Flee").With(hurt),
		idle("Hide").With(hurt.Named("Hurt")),
		idle("Beg").With(many),
		idle("Patrol"),
	)).
		says("Attack", `its branch Fight is refused by "Sees the fox"
  Target: false
  if tried now, it would be refused by "In range", Near: false`).
		says("Flee", "refused because Health < 30 is false").
		says("Hide", "refused by Hurt, because Health < 30 is false").
		says("Beg", `refused by And ((Health < 30) and (Danger) and (Near))
  Health < 30: false
  Danger: false
  Near: false`)
}

// reasoned explains itself by the part that fails, as an expression in a file does.
type reasoned struct{}

func (reasoned) Check(*bt.Context) bool { return false }
func (reasoned) Describe() string       { return "Armed and Health / MaxHealth < 0.3" }

func (reasoned) Values(*bt.Context, bt.Verbosity) []string {
	return []string{"Health / MaxHealth < 0.3 is false: 40 / 100 = 0.4"}
}

func TestWhyQuotesAConditionThatExplainsItself(t *testing.T) {
	start(t, root(idle("Flee").With(bt.NewDecorator(reasoned{})), idle("Patrol"))).
		says("Flee", "refused because Health / MaxHealth < 0.3 is false: 40 / 100 = 0.4")
}

func TestWhyNamesWhatOutranksIt(t *testing.T) {
	start(t, root(idle("Flee"), bt.Sequence("Fight").Of(idle("Attack")), idle("Hide").With(gate(danger)))).
		says("Fight", "Flee outranks it").
		says("Attack", "Flee outranks it").
		says("Hide", "Flee outranks it\n  if tried now, it would be refused by IsSet, Danger: false")
}

func TestWhyTellsOfConditionsThatAreNotHeard(t *testing.T) {
	const waits = ", so it waits until Patrol ends"
	start(t, root(
		idle("None").With(nodes.IsSet(target)),
		idle("Self").With(nodes.IsSet(target).Aborts(bt.Self)),
		idle("Beside").With(gate(danger), nodes.IsSet(target)),
		bt.Sequence("Above").With(nodes.IsSet(target)).Of(idle("Inside")),
		bt.Selector("Gated").With(gate(danger)).Of(idle("Beneath").With(nodes.IsSet(target))),
		bt.Selector("Deaf").With(nodes.IsSet(target)).Of(idle("Unreached").With(gate(target))),
		idle("Patrol"),
	), danger).set(target, true).update(1).
		says("None", "its condition passes now, but has no abort mode"+waits).
		says("Self", "its condition passes now, but has no lower-priority abort"+waits).
		says("Beside", "its conditions pass now, but IsSet (Target) has no abort mode"+waits).
		says("Inside", "the condition of Above passes now, but has no abort mode"+waits).
		says("Gated", "the condition of Beneath passes now, but has no abort mode"+waits).
		says("Unreached", "the condition of Deaf passes now, but has no abort mode"+waits)
}

func TestWhyTellsOfABranchThatRanAndFailed(t *testing.T) {
	start(t, root(finish("Plain", bt.Failed), finish("Gated", bt.Failed).With(gate(target)), idle("Patrol")), target).
		says("Plain", "it failed when it last ran, and no gate is listening for it, so it waits until Patrol ends").
		says("Gated", "it failed when it last ran, and its gate, being open already, does not ask again, so it waits until Patrol ends")
}

func TestWhyLooksAboveAndBeneath(t *testing.T) {
	start(t, root(
		bt.Selector("Combat").With(gate(target)).Of(idle("Punch").With(gate(near)), idle("Shoot").With(gate(danger))),
		bt.Sequence("Errand").Of(idle("Fetch").With(nodes.IsSet(near)), idle("Carry")),
		idle("Patrol"),
	)).
		says("Punch", "its branch Combat is refused by IsSet\n  Target: false\n  if tried now, it would be refused by IsSet, Near: false").
		says("Errand", "it leads to no task: Fetch is refused by IsSet, Near: false").
		says("Carry", "Errand, above it, stops short of it: Fetch is refused by IsSet, Near: false").
		set(target, true).update(1).
		says("Combat", "it leads to no task: Punch and Shoot are refused\n  Punch is refused by IsSet, Near: false\n  Shoot is refused by IsSet, Danger: false").
		set(danger, true).
		says("Shoot", "its gate has just opened, and interrupts Patrol in the next turn").
		says("Combat", "the gate of Shoot has just opened, and interrupts Patrol in the next turn")
}

func TestWhyInASequence(t *testing.T) {
	start(t, bt.Sequence("Attack").Of(finish("Draw", bt.Succeeded), wait("Aim"), bt.Selector("Hit").Of(idle("Strike")))).update(2).
		says("Attack", "running Aim").
		says("Draw", "Attack has moved on to Aim, and a Sequence never goes back").
		says("Aim", "running, remaining: 0.800s").
		says("Hit", "it comes after Aim in Attack").
		says("Strike", "Hit, above it, comes after Aim in Attack")
}

func TestWhyInOtherComposites(t *testing.T) {
	start(t, bt.Parallel("All", 0).Of(
		finish("Quick", bt.Succeeded),
		bt.Choose("Pick", func(*bt.Context, int, bt.Result) (int, bt.Result) { return 1, bt.InProgress }).Of(idle("Left"), idle("Right")),
		bt.SimpleParallel("Both", bt.Delayed).Of(nodes.Wait(step).Named("Main"), wait("Behind")),
		bt.SimpleParallel("Busy", bt.Immediate).Of(idle("Walk"), finish("Blink", bt.Succeeded)),
	)).update(1).
		says("All", "running Right, Behind and Walk").
		says("Quick", "it has had its run, and All is waiting for Pick, Both and Busy").
		says("Left", "Pick chose Right instead").
		says("Main", "it has had its run, and Both is waiting for Behind").
		says("Blink", "it is tried in the next turn")
}

func TestWhyDuringALatentAbort(t *testing.T) {
	start(t, root(
		bt.Selector("Alarm").Of(idle("Call").With(gate(near)), idle("Flee").With(gate(danger))),
		bt.Sequence("Rest").Of(slow("Lie"), idle("Sleep")),
		idle("Patrol"),
	)).set(danger, true).update(1).
		says("Flee", "Alarm, above it, is tried once Rest has stopped after an abort").
		says("Root", "waiting for Lie to stop after an abort").
		says("Rest", "aborted, and waiting for Lie to stop").
		says("Lie", "aborted, and taking its time to stop").
		says("Sleep", "Rest, above it, is being aborted").
		says("Patrol", "Root, above it, is waiting for Rest to stop after an abort")
}

func TestWhyBetweenRoundsAndBeforeAStart(t *testing.T) {
	start(t, bt.Parallel("All", 0).Of(
		bt.Sequence("Drill").With(nodes.Loop(3)).Of(finish("Step", bt.Succeeded)),
		bt.Sequence("Late").With(nodes.Delay(time.Second)).Of(idle("Work")),
	)).
		says("Drill", "goes round again in the next turn, for Loop, round 2 of 3").
		says("Step", "Drill, above it, goes round again in the next turn, for Loop, round 2 of 3").
		says("Late", "entered, but waits for Delay, remaining: 1.000s").
		says("Work", "Late, above it, waits for Delay, remaining: 1.000s")
}

func TestWhyWhenATurnIsEnded(t *testing.T) {
	move := bt.Do("Move", func(c *bt.Context) bt.Result { c.EndTurn(); return bt.Succeeded })
	start(t, bt.Sequence("Turn").Of(move, idle("Hit"), idle("Rest"))).
		says("Turn", "entered, and goes on in the next turn").
		says("Hit", "it is tried in the next turn").
		says("Rest", "it comes after Hit in Turn")
}

func TestWhyARunningNodeOutlivesItsCondition(t *testing.T) {
	start(t, bt.Parallel("All", 0).Of(
		idle("Loose").With(nodes.IsSet(target)),
		idle("Strict").With(nodes.IsSet(target).Aborts(bt.Self)),
		idle("Once").With(nodes.RunLimit(1)),
	), target).set(target, false).
		says("Loose", "running\n  IsSet (Target) fails now, but does not abort self, so it goes on").
		says("Strict", "running\n  IsSet (Target) fails now, and aborts it in the next turn").
		says("Once", "running")
}

func TestWhyOfDecoratorsAndServices(t *testing.T) {
	look := func(name string) bt.Service { return bt.Every(time.Second, name, func(*bt.Context) {}) }
	start(t, root(
		idle("Flee").With(gate(danger), look("Listen")),
		idle("Hide").With(nodes.IsSet(danger)),
		idle("Chase").With(gate(target), nodes.Invert(), look("Look")),
	), target).
		says("Root/Flee:IsSet", "fails, Danger: false\n  the gate of Flee is listening").
		says("Root/Hide:IsSet", "fails, Danger: false\n  it is not looked at until the search reaches Hide").
		says("Root/Chase:IsSet", "passes, Target: true\n  it aborts Chase when it fails").
		says("Invert", "in force while Chase is entered").
		says("Look", "runs while Chase is entered").
		says("Listen", "idle until Flee is entered")
}

func TestWhyOfADynamicCall(t *testing.T) {
	r := start(t, root(bt.Dynamic(job).Named("Work"), nodes.Wait(step))).says("Work", "refused by Slot (Job holds a tree), empty")
	job.Set(r.Agent, bt.MustCompile(keys, idle("Dig")))
	r.update(1).says("Work", "running Dig")
}

func TestWhyOfTheAgentsOwnState(t *testing.T) {
	r := rig{spawn(bt.MustCompile(keys, root(idle("Flee"), idle("Patrol")))), t}
	flee := r.Tree().Find("Flee")
	r.says("Root", "it is tried in the next turn").says("Flee", "Root, above it, is tried in the next turn").update(1)
	r.SetEnabled(flee, false)
	r.says("Flee", "switched off, so it is aborted in the next turn").update(1).says("Flee", "switched off")
	r.Pause()
	r.says("Patrol", "running\n  the agent is paused")
	assert.Equal(t, "Other: it is not in the tree that the agent runs now", btdebug.Why(r.Agent, bt.MustCompile(keys, idle("Other")).Root()))
	assert.Equal(t, "there is no such node", btdebug.Why(r.Agent, r.Tree().Find("Misspelt")))
	r.Stop()
	r.says("Patrol", "the agent is stopped")
	r.Detach()
	assert.Equal(t, "Flee: the agent is gone", btdebug.Why(r.Agent, flee))
	assert.Equal(t, "the agent is gone\n", btdebug.Dump(r.Agent, bt.Basic))
}

func TestWhyTellsOfATaskThatFails(t *testing.T) {
	walk := spatial.Space{}.MoveTo(spatial.MoveToOptions{Target: bt.Const(dmath.NewVec2(1, 2))})
	start(t, root(bt.Sequence("Errand").Of(walk))).update(2).
		says("MoveTo", "Root, above it, is tried in the next turn\n  it failed when it last ran, the agent has no position").
		says("Errand", "Root, above it, is tried in the next turn\n  MoveTo failed when it last ran, the agent has no position")
	start(t, root(walk, idle("Rest"))).update(2).
		says("MoveTo", "it failed when it last ran, and no gate is listening for it, so it waits until Rest ends\n  MoveTo: the agent has no position")
}

func TestDumpKeepsVectorsShort(t *testing.T) {
	schema := bt.NewSchema()
	bt.NewKey(schema, "Home", dmath.NewVec2(150, 1.0/3))
	assert.Contains(t, btdebug.Dump(spawn(bt.MustCompile(schema, nodes.Idle())), bt.Basic), "key Home = (150, 0.333333)\n")
}
