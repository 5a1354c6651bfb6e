package btecs_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"

	bt "github.com/kinome/kinome/btsystem"
	btecs "github.com/kinome/kinome/ecs"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
)

type Damage struct {
	To     donburi.Entity
	Amount int
}

var DamageEvent = events.NewEventType[Damage]()

func routeDamage(d Damage) (donburi.Entity, int) { return d.To, d.Amount }

func strike() bt.Node {
	return btecs.Publish("Strike", DamageEvent, func(c *bt.Context) Damage { return Damage{c.Entity(), number.Get(c)} })
}

func TestForwardDeliversUntilItIsStopped(t *testing.T) {
	r := start(t, testkit.Rest())
	stopFirst := btecs.Forward(r.System, DamageEvent, hurt, routeDamage)
	stopSecond := btecs.Forward(r.System, DamageEvent, hurt, func(d Damage) (donburi.Entity, int) { return d.To, -d.Amount })
	for i, after := range []func(){stopSecond, stopFirst, stopFirst} {
		DamageEvent.Publish(r.World, Damage{r.Entry.Entity(), i + 1})
		DamageEvent.Publish(r.World, Damage{donburi.Null, 9})
		events.ProcessAllEvents(r.World)
		after()
	}
	assert.Equal(t, nodes.Mailbox[int]{}.With(1).With(-1).With(2), hurt.Get(r.Agent))
}

func TestPublishedEventOutlivesAnAbort(t *testing.T) {
	r := start(t, bt.Sequence("Attack").Of(strike(), nodes.Idle()))
	var heard []Damage
	DamageEvent.Subscribe(r.World, func(_ donburi.World, d Damage) { heard = append(heard, d) })
	stop.Set(r.Agent, true)
	r.Update()
	r.ExpectResult("Strike", bt.Succeeded)
	r.ExpectResult("Attack", bt.Aborted)
	events.ProcessAllEvents(r.World)
	assert.Equal(t, []Damage{{r.Entry.Entity(), 3}}, heard)
	testkit.Shows(t, r.Agent, "Strike", "Publish: btecs_test.Damage", "published: 1")
}

// donburi drops its queue each time it processes events, so publishing is never free.
func TestEventsAllocateOnlyWhatDonburiDoes(t *testing.T) {
	w := donburi.NewWorld()
	bare := testkit.Allocations(func() {
		DamageEvent.Publish(w, Damage{})
		DamageEvent.ProcessEvents(w)
	})
	s := bt.New(w)
	a := testkit.Spawn(s, bt.MustCompile(keys, strike()))
	btecs.Forward(s, DamageEvent, hurt, routeDamage)
	assert.Equal(t, bare, testkit.Allocations(func() {
		s.Update(testkit.Step)
		DamageEvent.ProcessEvents(w)
	}))
	assert.Equal(t, nodes.MailboxSize, hurt.Get(a).Len())
}

// An EventType has one Query for all worlds, which the race detector sees.
func TestPublishingFromWorldsOnSeparateGoroutines(t *testing.T) {
	shout := events.NewEventType[int]()
	tree := bt.MustCompile(nil, btecs.Publish("Shout", shout, nil))
	var systems []*bt.System
	for range 8 {
		systems = append(systems, testkit.Spawn(bt.New(donburi.NewWorld()), tree).System())
	}
	var group sync.WaitGroup
	for _, s := range systems {
		group.Go(func() {
			for range 50 {
				s.Update(testkit.Step)
			}
		})
	}
	group.Wait()
	heard := 0
	shout.Subscribe(systems[0].World(), func(donburi.World, int) { heard++ })
	shout.ProcessEvents(systems[0].World())
	assert.Equal(t, 50, heard)
}
