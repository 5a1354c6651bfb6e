package btsystem

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// resumePolicy says when a Resume starts afresh.
type resumePolicy struct {
	within  Value[time.Duration]
	resetOn *keyDef // may be nil
}

// resumeMemory is a Resume's own state. Where its branch was is in the nodes' bookmarks.
type resumeMemory struct {
	Aborted    bool          // its node's last run was aborted, and the bookmarks beneath are of that moment
	KeyChanged bool          // since the latest task beneath it started
	At, Until  time.Duration // the time of the abort, and the end of within
}

func (m *resumeMemory) goesBack(now time.Duration) bool {
	return m.Aborted && !m.KeyChanged && now < m.Until
}

func (a *agent) resumeMemory(p *Place) *resumeMemory { return (*resumeMemory)(a.at(p.memoryAt)) }

// Resuming reports whether a Resume is going back into the node (rule 47). A decorator that counts rounds should
// then keep its count in Enter. In Reconsider it is true until the child that was gone back to has been tried.
func (c *Context) Resuming() bool {
	a, n := c.agent, c.place.node
	if !n.mayResume || !c.place.isNode() {
		return a.isGoingBackInto(n)
	}
	child := a.activeChild(n)
	return child != nil && !a.isEntered(child) && a.state(child).parentWasHere()
}

func (a *agent) isGoingBackInto(n *node) bool {
	return n.mayResume && a.state(n).bookmark() == wasRunning
}

// StartAfresh is for an Enter hook, and keeps a Resume from going back any further: the node starts as if it had never been aborted.
func (c *Context) StartAfresh() {
	c.mustBeImpure("start afresh")
	if c.agent.isGoingBackInto(c.place.node) {
		c.agent.state(c.place.node).setBookmark(noBookmark)
	}
}

// linkResume finds the Resume that governs a node. Of several on one node, the first counts.
func (l *linker) linkResume(n *node) {
	at := slices.IndexFunc(n.decorators, func(p *Place) bool { return p.resumes != nil })
	if at < 0 {
		n.nearestResume = n.resumeAbove()
		n.mayResume = n.nearestResume != nil
		return
	}
	p := n.decorators[at]
	n.nearestResume, n.mayResume, l.hasResume = p, true, true
	if def := p.resumes.resetOn; def != nil {
		c := p.keys.find(def.id)
		c.subscribers = append(c.subscribers, subscriber{place: p, resetsResume: true})
	}
}

func (n *node) resumeAbove() *Place {
	if n.parent == nil {
		return nil
	}
	return n.parent.nearestResume
}

// ownResume gives the Resume on the node itself, or nil.
func (n *node) ownResume() *Place {
	if n.mayResume && n.nearestResume.node == n {
		return n.nearestResume
	}
	return nil
}

func resumeValues(c *Context, _ Verbosity) []string {
	p := c.place
	m := c.agent.resumeMemory(p)
	switch {
	case !m.Aborted:
		return nil
	case m.KeyChanged && p.resumes.resetOn != nil:
		return []string{"will start afresh: " + p.resumes.resetOn.name + " has changed"}
	case !m.goesBack(c.now):
		return []string{fmt.Sprintf("will start afresh: aborted %.1fs ago", (c.now - m.At).Seconds())}
	}
	line := "will go back to " + strings.Join(c.agent.bookmarkedEnds(p.node, nil), " and ")
	if m.Until != Never {
		line += fmt.Sprintf(", for another %.1fs", (m.Until - c.now).Seconds())
	}
	return []string{line}
}

// bookmarkedEnds appends the names of the nodes at which going back into n would end.
func (a *agent) bookmarkedEnds(n *node, names []string) []string {
	before := len(names)
	for _, child := range n.children {
		switch a.state(child).bookmark() {
		case wasRunning:
			names = a.bookmarkedEnds(child, names)
		case wasNext:
			names = append(names, child.label)
		}
	}
	if len(names) == before {
		names = append(names, n.label)
	}
	return names
}

func resumeTimer(c *Context) (left, total time.Duration) {
	m := c.agent.resumeMemory(c.place)
	if !m.goesBack(c.now) || m.Until == Never {
		return 0, 0
	}
	return m.Until - c.now, m.Until - m.At
}
