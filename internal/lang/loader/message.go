package loader

import (
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/nodes"
)

// readLimits reads the `keep` and `ttl` of a message's key.
func (l *loader) readLimits(k *key, keep, ttl *document.Node) {
	if _, isMessage := k.Type.Payload(); !isMessage {
		for _, n := range []*document.Node{keep, ttl} {
			if n != nil {
				l.Report.Add(n, "only a message has `keep` and `ttl`, and "+k.at.String()+" has type "+k.Type.Name, "remove it, or give the key the type message")
			}
		}
		return
	}
	if keep != nil {
		choice, _ := l.Report.Choice(keep, "keep", "all", "latest")
		k.Limits.KeepLatest, k.hasKeep = choice == 1, true
	}
	if ttl == nil {
		return
	}
	switch d, ok := l.Report.Duration(ttl, "ttl"); {
	case !ok:
	case d <= 0:
		l.Report.Add(ttl, "a ttl of "+ttl.String()+" would drop every message as it comes", "give it a time of more than zero, or never")
	case d == bt.Never:
		k.hasTTL = true
	default:
		k.Limits.TTL, k.hasTTL = d, true
	}
}

// withLimits gives a declaration with the limits of an earlier one, changed by those that a later one states.
func (k *key) withLimits(earlier, later *key) *key {
	limits := earlier.Limits
	if later.hasKeep || later.Limits.KeepLatest {
		limits.KeepLatest = later.Limits.KeepLatest
	}
	if later.hasTTL || later.Limits.TTL != 0 {
		limits.TTL = later.Limits.TTL
	}
	if limits.KeepLatest == k.Limits.KeepLatest && limits.TTL == k.Limits.TTL {
		return k
	}
	changed := *k
	changed.Limits = limits
	return &changed
}

func (k *key) applyLimits(schema *bt.Schema) {
	if declared, ok := schema.Key(k.Name); ok && (k.Limits.KeepLatest || k.Limits.TTL != 0) {
		nodes.LimitMessages(schema, declared, k.Limits)
	}
}
