package btdebug

import (
	"fmt"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/seam"
)

// unobservedIn gives the keys that a place reads while it is asked, and would sleep through.
func (e explainer) unobservedIn(p *bt.Place, ask func()) (keys []bt.AnyKey) {
	note := func(by *bt.Place, key bt.AnyKey) {
		if by == p && !hasKey(keys, key) {
			keys = append(keys, key)
		}
	}
	seam.Of[bt.System]().TraceUnobserved(e.Agent, note, ask)
	return keys
}

func (e explainer) unobservedByCondition(d *bt.Place) []bt.AnyKey {
	return e.unobservedIn(d, func() { e.Passes(d) })
}

// unobserved gives the keys whose change a place would miss, as it is not going to be called again by itself.
func (e explainer) unobserved(p *bt.Place) []bt.AnyKey {
	outlook := e.Outlook(p)
	if isCondition(p) && p.AbortMode() != bt.None && outlook.Watch == bt.Never {
		return e.unobservedByCondition(p)
	}
	// The other hooks cannot be tried out, since they may change things. What the place shows and states stands in for them.
	sleeps := outlook.Tick == bt.Never && (p.HasHook("Ready") || p.Kind() == bt.KindTask && p.HasHook("Tick") && p.Traits().Ends == "")
	if !sleeps && (outlook.Watch != bt.Never || !p.HasHook("Reconsider")) {
		return nil
	}
	traits := p.Traits()
	shown := without(e.unobservedIn(p, func() { e.Values(p, bt.Basic) }), traits.Writes)
	return append(shown, without(traits.Reads, slices.Concat(shown, p.ObservedKeys()))...)
}

func blindSpot(p *bt.Place, keys []bt.AnyKey) string {
	return quotedName(p) + " reads " + keyNames(keys) + ", which it does not observe"
}

// blindness is a line on the first of the places that would miss a change.
func (e explainer) blindness(places ...*bt.Place) string {
	for _, p := range places {
		if keys := e.unobserved(p); len(keys) > 0 {
			return beneath + blindSpot(p, keys) + ", so a change there goes unnoticed"
		}
	}
	return ""
}

func (e explainer) blindGate(n *bt.Place) string {
	if !e.State(n).Listening {
		return ""
	}
	return e.blindness(gateOf(n)...)
}

// unnoticed explains why the engine does not know that one of a node's observers has changed its answer.
// The fact is what it would find, and the outcome what happens until then.
func (e explainer) unnoticed(observers []*bt.Place, fact, outcome string) string {
	n := observers[0].Node()
	var later string
	if at := e.Outlook(n).Watch; at != bt.Never {
		later = fmt.Sprintf("is not looked at for another %.1fs", (at - e.Now()).Seconds())
	}
	for _, d := range observers {
		keys := e.unobservedByCondition(d)
		switch {
		case len(keys) == 0 || d.Traits().Polled:
		case later != "":
			return blindSpot(d, keys) + beneath + fact + ", but " + later
		default:
			return blindSpot(d, keys) + beneath + fact + ", but nothing has told the agent, so " + outcome +
				beneath + "add " + keyNames(keys) + " to the keys that it observes"
		}
	}
	if later != "" {
		return fact + ", but " + later
	}
	return fact + ", but no observed key has changed, so " + outcome +
		beneath + "a condition that reads more than its observed keys must be polled, or be told with Agent.Recheck"
}
