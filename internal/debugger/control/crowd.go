package control

import (
	"cmp"
	"maps"
	"slices"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/seam"
	"github.com/kinome/kinome/internal/debugger/record"
)

// Crowd is all the agents of a tree. Its lists go by the Index of the Tree's places.
type Crowd struct {
	Tree   *record.Tree   `json:"-"`
	Agents int            `json:"agents"`
	Counts []record.Count `json:"counts"`
	// Costs are the mean times in an update, for all the agents together. They are 0 until an update has been timed.
	Costs []time.Duration `json:"costs"`
	// Awake has the places that keep the most agents from sleeping, the worst first.
	Awake []Waker `json:"awake"`
}

// Waker is a place that keeps agents awake.
type Waker struct {
	Name string  `json:"name"`
	Kind bt.Kind `json:"kind"`
	// Above names its parent, or the node that it is attached to, since many places have one name.
	Above string `json:"above"`
	// Index is its own, or that of the dynamic call that it lies in, if the crowd's Tree has another tree there.
	Index  int `json:"index"`
	Agents int `json:"agents"`
}

const mostWakers = 8

// Stopwatch shares the time of some updates out among places. Each has the time from the start
// of one of its hooks to the start of the next hook, which takes in the work that it makes for the engine.
type Stopwatch struct {
	// spent and updates fade, so that the costs follow the game.
	spent   map[*bt.Place]*float64
	updates float64

	running *float64
	since   time.Time
}

// memory is about how many timed updates a cost is the mean of.
const memory = 64

// TimeNextUpdate slows that update down.
func (w *Stopwatch) TimeNextUpdate(s *bt.System) {
	seam.Of[bt.System]().Recording(s).TimeNextUpdate(w.lap)
}

func (w *Stopwatch) lap(next *bt.Place) {
	if w.running != nil {
		*w.running += float64(time.Since(w.since))
	}
	w.running = w.spent[next]
	switch {
	case next == nil:
		w.fade()
	case w.spent == nil:
		w.running = new(0.0)
		w.spent = map[*bt.Place]*float64{next: w.running}
	case w.running == nil:
		w.running = new(0.0)
		w.spent[next] = w.running
	}
	w.since = time.Now()
}

func (w *Stopwatch) fade() {
	const kept = 1 - 1.0/memory
	w.updates = (w.updates + 1) * kept
	for p, spent := range w.spent {
		*spent *= kept
		if *spent < 1 {
			delete(w.spent, p)
		}
	}
}

func (w *Stopwatch) cost(p *bt.Place) time.Duration {
	if w.spent[p] == nil || w.updates == 0 {
		return 0
	}
	return time.Duration(*w.spent[p] / w.updates)
}

// Crowd counts the agents of a tree. Its Tree is nil if none is being recorded, as while the game is rewound.
func (c *Control) Crowd(of record.Census, watch *Stopwatch) (crowd Crowd) {
	if c.recorder == nil {
		return crowd
	}
	crowd.Tree, crowd.Counts = c.recorder.Crowd(of)
	if crowd.Tree == nil {
		return crowd
	}
	wakers, roots := map[*bt.Place]int{}, map[*bt.Place]bool{}
	step := c.system.Now() / time.Duration(max(c.system.Updates(), 1))
	for a := range c.system.Agents() {
		if a.Tree().Name() != of.Tree {
			continue
		}
		crowd.Agents++
		roots[a.Root()] = true
		if !a.Paused() && !a.Stopped() {
			countWakers(a, a.Root(), step, wakers)
		}
	}
	indexes := map[string]int{}
	for i, p := range crowd.Tree.Places {
		indexes[p.Path] = i
	}
	crowd.Costs = make([]time.Duration, len(crowd.Counts))
	awake := map[string]Waker{} // by path
	// Agents with other trees in their dynamic calls have other places. Those that the crowd's tree lacks count to the call.
	var add func(p *bt.Place, index int, above string)
	add = func(p *bt.Place, index int, above string) {
		path := p.Path()
		if own, isShown := indexes[path]; isShown {
			index = own
		}
		crowd.Costs[index] += watch.cost(p)
		if wakers[p] > 0 {
			awake[path] = Waker{p.Name(), p.Kind(), above, index, awake[path].Agents + wakers[p]}
		}
		for _, part := range slices.Concat(p.Decorators(), p.Services(), p.Children()) {
			add(part, index, p.Name())
		}
	}
	for root := range roots {
		add(root, 0, "")
	}
	crowd.Awake = slices.SortedFunc(maps.Values(awake), func(a, b Waker) int {
		return cmp.Or(b.Agents-a.Agents, a.Index-b.Index, cmp.Compare(a.Name, b.Name))
	})
	crowd.Awake = crowd.Awake[:min(len(crowd.Awake), mostWakers)]
	return crowd
}

// countWakers counts the places in a branch that ask for a turn in every update.
func countWakers(a bt.Agent, node *bt.Place, step time.Duration, wakers map[*bt.Place]int) {
	outlook := a.Outlook(node)
	if outlook.Tick <= a.Now() {
		wakers[node]++
	}
	if outlook.Watch <= a.Now() {
		wakers[polledPart(node)]++
	}
	if a.State(node).Entered {
		for _, service := range node.Services() {
			if interval, _ := service.Property("interval").(time.Duration); interval <= step {
				wakers[service]++
			}
		}
	}
	for _, child := range node.Children() {
		countWakers(a, child, step, wakers)
	}
}

// polledPart finds why a node is looked at again and again.
func polledPart(node *bt.Place) *bt.Place {
	for _, d := range node.Decorators() {
		isObserver, followsKeys := d.AbortMode() != bt.None, len(d.ObservedKeys()) > 0 && !d.Traits().Polled
		if isObserver && !followsKeys && !d.HasHook("Timer") {
			return d
		}
	}
	return node
}
