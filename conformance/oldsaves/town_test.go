package oldsaves

import (
	"context"
	"reflect"
	"strings"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/filter"

	bt "github.com/kinome/kinome/btsystem"
	btecs "github.com/kinome/kinome/ecs"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
	"github.com/kinome/kinome/treefile"
)

// The committed saves know these keys and trees as they are. Change none of them.

const step = 100 * time.Millisecond

type pose struct {
	At     dmath.Vec2
	Facing float64
}

var (
	body    = donburi.NewComponentType[pose]()
	digging = donburi.NewTag().SetName("Digging")
	shout   = events.NewEventType[int]()

	guildKeys = bt.NewSchema()
	alarm     = bt.NewKey[bool](guildKeys, "Alarm")
	rally     = bt.NewKey[nodes.Timer](guildKeys, "Rally")
	orders    = nodes.NewMessage[int](guildKeys, "Orders")

	keys    = bt.NewSchema(guildKeys)
	friend  = bt.NewKey[donburi.Entity](keys, "Friend")
	nearest = bt.NewKey[donburi.Entity](keys, "Nearest")
	spot    = bt.NewKey[dmath.Vec2](keys, "Spot")
	next    = bt.NewKey[int](keys, "Next")
	heard   = bt.NewKey[int](keys, "Heard")
	coins   = bt.NewKey(keys, "Coins", 5)
	facing  = bt.NewKey[float64](keys, "Facing")
	rest    = bt.NewKey[nodes.Timer](keys, "Rest")
	job     = bt.NewKey[*bt.Tree](keys, "Job")
	meet    = nodes.NewMessage[donburi.Entity](keys, "Meet")
	done    = nodes.NewMessage[bool](keys, "Done")

	errandKeys = bt.NewSchema()
	purse      = bt.NewKey[int](errandKeys, "Purse")
	budget     = bt.NewKey[int](errandKeys, "Budget")
	trips      = bt.NewKey[int](errandKeys, "Trips")

	// errand's Trips is private to each call, and its Budget is a constant that it counts down.
	errand = bt.MustCompile(errandKeys, bt.Sequence("Errand").Of(
		nodes.Add(trips, 1), nodes.Add(budget, -1), nodes.Add(purse, 2), wait("Shop", 3).With(nodes.Compare(budget, nodes.Greater, 0)),
	))

	// Paths go round a corner, so that a route has more than one.
	space = spatial.Space{
		Body: spatial.ComponentBody(body, func(p *pose) *dmath.Vec2 { return &p.At }, func(p *pose) *float64 { return &p.Facing }),
		Paths: func(_ *donburi.Entry, from, to dmath.Vec2, path []dmath.Vec2) ([]dmath.Vec2, bool) {
			return append(path, dmath.Vec2{X: from.X + 4, Y: from.Y}, dmath.Vec2{X: from.X + 4, Y: to.Y}, to), true
		},
	}

	trees = []*bt.Tree{errand, trader(), walker(), patroller(), worker(), hoarder()}
)

func wait(name string, steps time.Duration) bt.Node { return nodes.Wait(steps * step).Named(name) }

func sideBySide(name string, acts ...bt.Node) *bt.Tree {
	root := bt.Parallel(name, 0)
	for _, act := range acts {
		root = root.Of(bt.Sequence("").With(nodes.Loop(nodes.Forever)).Of(act))
	}
	return bt.MustCompile(keys, root)
}

func trader() *bt.Tree {
	three := func(n bt.Node, name string) bt.Node {
		return n.Named(name).Of(wait(name+"A", 3), wait(name+"B", 3), wait(name+"C", 3))
	}
	return sideBySide("Trader",
		nodes.Wait(9*step, step).Named("Wait"),
		nodes.Idle().Named("Limited").With(nodes.TimeLimit(8*step)),
		wait("Delayed", 1).With(nodes.Delay(9*step)),
		wait("Cooling", 1).With(nodes.Cooldown(8*step)),
		wait("Tagged", 1).With(nodes.TagCooldown(rest, 9*step)),
		wait("Rally", 2).With(nodes.TagCooldown(rally, 9*step)),
		wait("Thrice", 3).With(nodes.RunLimit(3)),
		bt.Sequence("Rounds").Of(wait("Round", 2).With(nodes.Loop(6))),
		wait("Lucky", 2).With(nodes.Chance(0.5)),
		three(nodes.RandomSequence(""), "Shuffle"),
		nodes.UtilitySelector("Utility", nodes.UtilityOptions{Interval: 4 * step}, bt.Const(0.9), bt.Const(0.5)).
			Of(wait("Hide", 2).With(nodes.IsSet(alarm)), wait("Stroll", 12)),
		bt.Selector("Thirst").Of(wait("Drink", 7).With(nodes.Token("Well", 1).Aborts(bt.LowerPriority)), nodes.Idle().Named("Queue")),
		wait("Visit", 6).With(nodes.Token(friend, 1, nodes.TokenOptions{Purpose: "chat"})),
		bt.Selector("Door").Of(wait("Answer", 4).With(nodes.OnMessage(meet, nearest)), nodes.Idle().Named("Alone")),
		nodes.WaitForMessage(orders, nodes.MessageOptions{Into: heard}).Named("Obey").With(nodes.Delay(7*step)),
		nodes.DoUntilMessage("Forge", done, func(*bt.Context) bt.Result { return bt.InProgress }),
		bt.Call(errand).Map(purse, coins).Map(budget, 5),
		bt.Dynamic(job).Map(budget, 4),
	)
}

func walker() *bt.Tree {
	goal := bt.Const(dmath.Vec2{X: 8, Y: 12})
	return sideBySide("Walker",
		space.MoveTo(spatial.MoveToOptions{Target: goal, Speed: bt.Const(10.0)}).Named("Walk"),
		nodes.Idle().Named("Stare").With(space.KeepInCone(spatial.KeepInConeOptions{Target: friend, HalfAngle: bt.Const(20.0)})),
		wait("Near", 2).With(space.InRange(spatial.InRangeOptions{Target: goal, Max: bt.Const(9.0)}).Aborts(bt.Self)),
		wait("There", 2).With(space.IsAtLocation(spatial.IsAtLocationOptions{Target: goal, Radius: bt.Const(2.5)})),
		wait("Ahead", 2).With(space.InCone(spatial.InConeOptions{Target: goal, HalfAngle: bt.Const(40.0)})),
		wait("Way", 4).With(space.DoesPathExist(spatial.DoesPathExistOptions{Target: goal, Interval: 3 * step}).Aborts(bt.Self)),
		space.PickPoint(spatial.PickPointOptions{Into: spot, Points: bt.Const([]dmath.Vec2{{X: 1}, {X: 5, Y: 9}})}).With(nodes.Delay(4*step)),
		nodes.Idle().With(space.FindNearest(spatial.FindNearestOptions{Into: nearest, Among: filter.Contains(digging)})),
	)
}

func patroller() *bt.Tree {
	round := bt.Const([]dmath.Vec2{{X: 6, Y: 4}, {X: 12, Y: 0}})
	return sideBySide("Patroller", space.Patrol(spatial.PatrolOptions{Points: round, Next: next, Speed: bt.Const(10.0)}).Named("Patrol"))
}

func worker() *bt.Tree {
	untilCancelled := func(*bt.Context) nodes.Work[int] {
		return func(ctx context.Context) (int, error) {
			<-ctx.Done()
			return 0, ctx.Err()
		}
	}
	return sideBySide("Worker",
		btecs.RunComponent("Dig", digging, nil),
		btecs.Publish("Shout", shout, nil).With(nodes.Delay(4*step)),
		nodes.Background("Think", heard, untilCancelled).With(nodes.Delay(2*step)),
		nodes.Idle().With(btecs.Mirror(facing, body, func(p *pose) float64 { return p.Facing })),
		space.RotateToFace(spatial.RotateToFaceOptions{Target: bt.Const(dmath.Vec2{Y: 90}), Speed: bt.Const(70.0)}).Named("Turn"),
	)
}

// hoard gives a value of each key type that files have built in. The key of a type is named as the type is.
func hoard(someone donburi.Entity) map[string]any {
	return map[string]any{
		"bool": true, "int": -7, "float": 0.25, "string": "Zoë", "duration": time.Minute, "vec2": dmath.Vec2{X: 1, Y: -2},
		"entity": someone, "tree": errand, "float32": float32(1.5),
		"int8": int8(-8), "int16": int16(-16), "int32": int32(-32), "int64": int64(-1 << 40),
		"uint": uint(1), "uint8": uint8(8), "uint16": uint16(16), "uint32": uint32(32), "uint64": uint64(1 << 63),
		"list<int>": []int{1, 0, 3}, "list<string>": []string{"a", ""}, "list<entity>": []donburi.Entity{someone},
		"list<vec2>": []dmath.Vec2{{X: 1}, {}}, "list<duration>": []time.Duration{step}, "list<tree>": []*bt.Tree{errand},
		"message": mail(nodes.Pulse{}, nodes.Pulse{}), "message<bool>": mail(false, true), "message<int>": mail(4, 0, 6),
		"message<float>": mail(0.5), "message<string>": mail("hi"), "message<duration>": mail(step),
		"message<entity>": mail(someone), "message<vec2>": mail(dmath.Vec2{Y: 3}),
	}
}

func mail[T any](payloads ...T) (box nodes.Mailbox[T]) {
	for _, payload := range payloads {
		box = box.With(payload)
	}
	return box
}

var asKeyName = strings.NewReplacer("<", "_", ">", "")

func hoardKey(a bt.Agent, typeName string) bt.AnyKey {
	key, _ := a.Tree().Schema().Key("A_" + asKeyName.Replace(typeName))
	return key
}

func hoarder() *bt.Tree {
	text := "trees: {Hoarder: {type: Idle}}\nkeys:\n  Anything: {type: any, default: old}\n  Letters: message<any>\n"
	for name := range hoard(donburi.Null) {
		text += "  A_" + asKeyName.Replace(name) + ": " + name + "\n"
	}
	library, err := treefile.NewRegistry().Load(fstest.MapFS{"hoarder.yaml": {Data: []byte(text)}})
	if err != nil {
		panic(err)
	}
	return library.MustTree("Hoarder")
}

// opaque gives values for the two keys whose types only files can name.
func opaque(a bt.Agent) map[bt.AnyKey]any {
	anything, _ := a.Tree().Schema().Key("Anything")
	letters, _ := a.Tree().Schema().Key("Letters")
	word := reflect.ValueOf("new").Convert(anything.Type())
	box := reflect.Zero(letters.Type()).MethodByName("With").Call([]reflect.Value{word})[0]
	return map[bt.AnyKey]any{anything: word.Interface(), letters: box.Interface()}
}
