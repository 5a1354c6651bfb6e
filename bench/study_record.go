package main

import (
	"errors"
	"io"
	"strings"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/kinome/kinome/btrecord"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile"
)

// march walks for about half a second.
type march struct{}

type marchMemory struct {
	Until    time.Duration
	Velocity dmath.Vec2
}

func (march) Execute(c *bt.Context, m *marchMemory) bt.Result {
	m.Until = c.After(200*time.Millisecond + time.Duration(c.Rand().Int64N(int64(600*time.Millisecond))))
	m.Velocity = dmath.Vec2{X: c.Rand().Float64()*80 - 40, Y: c.Rand().Float64()*80 - 40}
	return bt.InProgress
}

func (march) Tick(c *bt.Context, m *marchMemory) bt.Result {
	at := &transform.Transform.Get(c.Entry()).LocalPosition
	*at = at.Add(m.Velocity.MulScalar(c.Delta().Seconds()))
	if c.Now() >= m.Until {
		return bt.Succeeded
	}
	return bt.InProgress
}

// lookAround writes two keys in each run, and now and then one that aborts a branch.
type lookAround struct {
	Target   bt.Key[donburi.Entity]
	Distance bt.Key[float64]
	Heard    bt.Key[dmath.Vec2]
}

func (s *lookAround) Run(c *bt.Context) {
	foe := dmath.Vec2{X: c.Rand().Float64() * 100, Y: c.Rand().Float64() * 100}
	s.Heard.Set(c, foe)
	s.Distance.Set(c, transform.Transform.Get(c.Entry()).LocalPosition.Distance(foe))
	switch c.Rand().IntN(50) {
	case 0:
		s.Target.Clear(c)
	case 1, 2:
		s.Target.Set(c, c.Entity())
	}
}

// squadron has veterans who look around five times a second. Every other one marches where the rest wait.
func squadron(agents int) (*bt.System, error) {
	const top, service = "    type: Selector\n", "    services: [{type: Look, target: Target, distance: Distance, heard: Heard, interval: 200ms, deviation: 20ms}]\n"
	waiting := strings.Replace(veteran, top, top+service, 1)
	moving := strings.Replace(waiting, "{type: Wait, time: 500ms, deviation: 300ms}", "{type: March}", 1)
	registry := treefile.NewRegistry()
	registry.Add("March", "Walks a little.", march{})
	registry.Add("Look", "Looks around.", lookAround{})
	var trees []*bt.Tree
	for _, text := range []string{waiting, moving} {
		library, err := registry.Load(fstest.MapFS{"trees.yaml": {Data: []byte(text)}})
		if err != nil {
			return nil, err
		}
		trees = append(trees, library.Trees()[0])
	}
	world := donburi.NewWorld()
	system := bt.New(world)
	for i, e := range world.CreateMany(agents, transform.Transform) {
		system.Attach(world.Entry(e), trees[i%2])
	}
	return system, nil
}

func recordStudy(out io.Writer) error {
	const agents, rate = 1000, 60
	plain, err := squadron(agents)
	recorded, failure := squadron(agents)
	if err = errors.Join(err, failure); err != nil {
		return err
	}
	play := func(s *bt.System, updates int) time.Duration {
		start := time.Now()
		for range updates {
			s.Update(time.Second / rate)
		}
		return time.Since(start)
	}
	recorder := btrecord.New(recorded)
	play(recorded, 60*rate)
	minute, err := recorder.WriteTo(io.Discard)
	if err != nil {
		return err
	}
	play(recorded, 120*rate) // so that it is forgetting as much as it records
	play(plain, 180*rate)
	// The agents' services are out of step by now, so updates are alike. One is too short for most interruptions.
	var without, with []time.Duration
	for range 60 * rate {
		without, with = append(without, play(plain, 1)), append(with, play(recorded, 1))
	}
	base, own := median(without).Seconds(), median(with).Seconds()
	return report(out, "record: an update of 1,000 agents of 35 nodes takes %.1f µs, and %.1f µs if all are recorded: %.0f%% more; a minute takes %.1f MB",
		base*1e6, own*1e6, 100*(own/base-1), float64(minute)/1e6)
}
