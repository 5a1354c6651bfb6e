package conformance

import (
	"maps"
	"slices"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	ref "github.com/kinome/kinome/conformance/internal/reference"
	"github.com/kinome/kinome/nodes"
)

var engineResults = map[ref.Result]bt.Result{ref.Succeeded: bt.Succeeded, ref.Failed: bt.Failed, ref.Aborted: bt.Aborted}

// program is a scenario's trees, built with the public builder and compiled.
type program struct {
	schema *bt.Schema
	root   *bt.Tree
	trees  map[string]*bt.Tree
	spy    *spy
	probed bool // every node gets probes, which must change nothing
}

func compile(s scenario, spy *spy, probed bool) (*program, error) {
	p := &program{schema: bt.NewSchema(), trees: map[string]*bt.Tree{}, spy: spy, probed: probed}
	for _, name := range flagKeys {
		bt.NewKey(p.schema, name, s.Keys[name] != 0)
	}
	for _, name := range numberKeys {
		bt.NewKey(p.schema, name, int(s.Keys[name]))
	}
	for _, name := range slotKeys {
		bt.NewKey[*bt.Tree](p.schema, name)
	}
	bt.NewKey(p.schema, listKey, ref.ItemsOf(s.Keys[listKey]))
	bt.NewKey(p.schema, timeKey, time.Duration(s.Keys[timeKey]))
	var err error
	for _, name := range subtrees {
		if p.trees[name], err = bt.Compile(p.schema, p.node(s.Trees[name]), bt.CompileOptions{Name: name}); err != nil {
			return nil, err
		}
	}
	p.root, err = bt.Compile(p.schema, p.node(s.Root), bt.CompileOptions{Name: "Main"})
	return p, err
}

func (p *program) all() []*bt.Tree {
	return []*bt.Tree{p.root, p.trees[subtrees[0]], p.trees[subtrees[1]]}
}

func (p *program) key(name string) bt.AnyKey {
	key, _ := p.schema.Key(name)
	return key
}

func keyOf[T any](p *program, name string) bt.Key[T] {
	key, _ := bt.As[T](p.key(name))
	return key
}

// typed gives the value that the reference's number stands for in a key.
func (p *program) typed(name string, v ref.Value) any {
	switch p.key(name).Default().(type) {
	case bool:
		return v != 0
	case int:
		return int(v)
	case time.Duration:
		return time.Duration(v)
	case []int:
		return ref.ItemsOf(v)
	}
	if v == 0 {
		return (*bt.Tree)(nil)
	}
	return p.trees[subtrees[v-1]]
}

func (p *program) write(b bt.Board, set map[string]ref.Value) {
	for _, name := range slices.Sorted(maps.Keys(set)) {
		p.key(name).Assign(b, p.typed(name, set[name]))
	}
}

func (p *program) duration(o ref.Operand) bt.Value[time.Duration] {
	if o.Key != "" {
		return bt.From(keyOf[time.Duration](p, o.Key))
	}
	return bt.Const(time.Duration(o.Const))
}

func (p *program) node(spec *ref.Node) bt.Node {
	n := p.bareNode(spec).Named(spec.Name)
	for _, child := range spec.Children {
		n = n.Of(p.node(child))
	}
	if p.probed {
		n = n.With(bt.NewDecorator(probe{p.spy}))
	}
	for _, d := range spec.Decorators {
		n = n.With(p.decorator(d))
	}
	if p.probed {
		n = n.With(bt.NewDecorator(probe{p.spy}))
	}
	for _, s := range spec.Services {
		service := bt.NewService(stubService{s.Set, p}).Named(s.Name).Interval(s.Interval)
		if s.EveryEntry {
			service = service.EveryEntry()
		}
		n = n.With(service)
	}
	return n
}

func (p *program) bareNode(spec *ref.Node) bt.Node {
	switch spec.Type {
	case ref.Selector:
		return bt.Selector("")
	case ref.Sequence:
		return bt.Sequence("")
	case ref.Parallel:
		return bt.Parallel("", spec.Need)
	case ref.SimpleParallel:
		if spec.Delayed {
			return bt.SimpleParallel("", bt.Delayed)
		}
		return bt.SimpleParallel("", bt.Immediate)
	case ref.Race:
		return nodes.Race("")
	case ref.Backwards:
		return bt.NewComposite(backwards{p.spy})
	case ref.Switch:
		return bt.NewComposite(keySwitch{keyOf[int](p, spec.Key), p.spy})
	case ref.Utility:
		var scores []float64
		for _, score := range spec.Scores {
			scores = append(scores, float64(score))
		}
		return nodes.UtilitySelector("", nodes.UtilityOptions{Margin: float64(spec.Margin)}, scores...)
	case ref.Dynamic:
		return bt.Dynamic(keyOf[*bt.Tree](p, spec.Key))
	case ref.Subtree:
		return p.call(spec)
	case ref.Wait:
		return nodes.Wait(p.duration(spec.Time))
	}
	return bt.NewTask(stub{spec, p})
}

func (p *program) call(spec *ref.Node) bt.Node {
	call := bt.Call(p.trees[spec.Tree])
	for _, inner := range slices.Sorted(maps.Keys(spec.Map)) {
		if to := spec.Map[inner]; to.Key != "" {
			call = call.Map(p.key(inner), p.key(to.Key))
		} else {
			call = call.Map(p.key(inner), p.typed(inner, to.Const))
		}
	}
	if spec.Fresh {
		return call.Fresh()
	}
	return call
}

func (p *program) decorator(spec ref.Decorator) bt.Decorator {
	d := p.bareDecorator(spec)
	if spec.Aborts != ref.None {
		d = d.Aborts(bt.AbortMode(spec.Aborts))
	}
	if spec.Not {
		d = d.Not()
	}
	if spec.ValueChange {
		d = d.OnValueChange()
	}
	return d
}

func (p *program) bareDecorator(d ref.Decorator) bt.Decorator {
	switch d.Type {
	case ref.IsSet:
		if p.probed {
			return bt.NewDecorator(spiedIsSet{p.key(d.Key), p.spy})
		}
		return nodes.IsSet(p.key(d.Key))
	case ref.Compare:
		if d.Value.Key != "" {
			return nodes.CompareKeys(keyOf[int](p, d.Key), nodes.Op(d.Op), keyOf[int](p, d.Value.Key))
		}
		return nodes.Compare(keyOf[int](p, d.Key), nodes.Op(d.Op), int(d.Value.Const))
	case ref.Cooldown:
		return nodes.Cooldown(p.duration(d.Time), nodes.CooldownOptions{StartsOn: resultsOf(d.StartsOn...)})
	case ref.TimeLimit:
		return nodes.TimeLimit(p.duration(d.Time))
	case ref.Delay:
		return nodes.Delay(p.duration(d.Time))
	case ref.Hold:
		return nodes.Hold(keyOf[bool](p, d.Key))
	case ref.Loop:
		if d.Count == 0 {
			d.Count = nodes.Forever
		}
		if d.AtOnce {
			return nodes.LoopAtOnce(d.Count, resultsOf(d.Until)...)
		}
		return nodes.Loop(d.Count, resultsOf(d.Until)...)
	case ref.ForEach:
		return nodes.ForEach(keyOf[[]int](p, d.Key), keyOf[int](p, d.Into), nodes.ForEachOptions{AtOnce: d.AtOnce})
	case ref.Resume:
		return nodes.Resume(nodes.ResumeOptions{Within: p.duration(d.Time), ResetOn: p.key(d.Key)})
	case ref.ForceSuccess:
		return nodes.ForceSuccess()
	case ref.ForceFailure:
		return nodes.ForceFailure()
	case ref.Invert:
		return nodes.Invert()
	}
	return bt.NewDecorator(override{d.Child, d.OnExit})
}

func resultsOf(results ...ref.Result) (list []bt.Result) {
	for _, r := range results {
		if r != "" {
			list = append(list, engineResults[r])
		}
	}
	return list
}
