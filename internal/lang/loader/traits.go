package loader

import (
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// declaredTraits reads the traits of a declared type.
func (l *loader) declaredTraits(body *document.Node) (t bt.Traits) {
	fields := l.Report.Fields(body, "a type's traits", "always", "inverts", "ends", "depends", "polled", "interval", "complete")
	word := func(field string, choices []string) string {
		if fields[field] == nil {
			return ""
		}
		if i, ok := l.Report.Choice(fields[field], field, choices...); ok {
			return choices[i]
		}
		return ""
	}
	t.Always = map[string]bt.Result{bt.Succeeded.String(): bt.Succeeded, bt.Failed.String(): bt.Failed}[word("always", catalogue.AlwaysNames)]
	t.Ends = bt.Ending(word("ends", catalogue.EndsNames))
	t.Depends = bt.Dependence(word("depends", catalogue.DependsNames))
	t.Inverts, _ = l.Report.Bool(fields["inverts"], "inverts")
	t.Polled, _ = l.Report.Bool(fields["polled"], "polled")
	t.Complete, _ = l.Report.Bool(fields["complete"], "complete")
	if n := fields["interval"]; n != nil {
		t.Interval, _ = l.Report.Duration(n, "interval")
	}
	return t
}

// declareKeyUse reads what a declared type does with the key in a property.
func (l *loader) declareKeyUse(p *catalogue.Property, list *document.Node) {
	flags := []*bool{&p.Read, &p.Written, &p.Observed}
	for _, n := range list.AsList() {
		if i, ok := l.Report.Choice(n, "key", catalogue.KeyUseNames...); ok {
			*flags[i] = true
		}
	}
	p.Read = p.TakesKey && (p.Read || p.Observed || !p.Written)
}

// noteKey adds a key that a file gives to a property to the traits of the node's stand-in.
func noteKey(t *bt.Traits, p catalogue.Property, value any) {
	key, isKey := value.(bt.AnyKey)
	if !isKey || !p.Written {
		return // a stand-in observes none of the keys that are only read, and must not be blamed for it
	}
	t.Writes = append(t.Writes, key)
	if p.Read {
		t.Reads = append(t.Reads, key)
	}
}
