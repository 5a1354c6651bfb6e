package native

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// survey finds a tree's keys and the evidence of their types.
type survey struct {
	*converter
	tree    *tree
	written map[string]bool
	read    []model.Note // a key's name, and where a built-in node reads it
}

func (s *survey) node(n *model.Node) {
	switch n.Op {
	case model.Set:
		s.assign(n, n.Value)
	case model.ForEach:
		for _, item := range n.Args {
			s.assign(n, item.Value)
		}
	case model.Clear:
		s.key(s.tree, n.Key)
	case model.Wait, model.Timeout:
		s.reads(n, n.Value, holdsTime)
	case model.Loop, model.Limit:
		s.reads(n, n.Value, holdsCount)
	case model.Random:
		for _, weight := range n.Args {
			s.reads(n, weight.Value, holdsFraction)
		}
	case model.Custom:
		s.use(n, n.Use)
	case model.Call:
		s.call(n)
	}
	for _, root := range append(slices.Clip(n.Cases), n.Cond) {
		if root != nil {
			root.Walk(func(c *model.Cond) { s.cond(n, c) })
		}
	}
}

func (s *survey) cond(n *model.Node, c *model.Cond) {
	switch c.Op {
	case model.IsSet:
		s.reads(n, c.Value, holdsTruth)
	case model.Declared:
		s.use(n, c.Use)
	}
}

func bare(name string) string { return strings.TrimPrefix(name, model.RootMark) }

// reads gives what stands for the type of v.
func (s *survey) reads(n *model.Node, v model.Value, e evidence) *key {
	k := &key{}
	switch {
	case v.Formula != nil:
		s.formula(n, v.Formula, k)
	case v.Key == "":
		k.learn(evidenceOf(v))
	default:
		k = s.key(s.tree, v.Key)
		if !isOwn(bare(v.Key)) && k.initial == (model.Value{}) {
			s.read = append(s.read, model.Note{Origin: n.Origin, Text: bare(v.Key)})
		}
	}
	k.learn(e)
	return k
}

func (s *survey) formula(n *model.Node, f *model.Formula, result *key) {
	// relate gives the operands one family, and the result too unless that is a truth.
	relate := func(operands, gives evidence) {
		kin := result
		if result.learn(gives); gives == holdsTruth {
			kin = &key{}
		}
		for _, operand := range f.Of {
			kin.family.join(&s.reads(n, operand, operands|inScript).family)
		}
	}
	switch f.Operator {
	case "?":
		s.reads(n, f.Of[0], holdsTruth)
		result.unite(s.reads(n, f.Of[1], inScript))
		result.unite(s.reads(n, f.Of[2], inScript))
	case "!", "&&", "||", "..":
		operands, gives := holdsTruth, holdsTruth
		if f.Operator == ".." {
			operands, gives = passedAsText, holdsText
		}
		result.learn(gives)
		for _, operand := range f.Of {
			s.reads(n, operand, operands)
		}
	case "==", "!=", "<", "<=", ">", ">=":
		relate(0, holdsTruth)
	case "+":
		relate(0, holdsSum)
	case "/":
		relate(holdsNumber, holdsFraction)
	default:
		relate(holdsNumber, holdsNumber)
	}
}

func (s *survey) assign(n *model.Node, v model.Value) {
	s.written[bare(n.Key)] = true
	k := s.key(s.tree, n.Key)
	k.unite(s.reads(n, v, 0))
	if isOwn(n.Key) && (v.Type == model.IntType || v.Formula != nil) {
		k.learn(holdsCount)
	}
	if n.Spells && v.Type != model.StringType {
		k.learn(holdsNumeral)
	}
}

func (s *survey) use(n *model.Node, u model.Use) {
	for _, name := range u.Keys {
		s.key(s.tree, name).learn(inScript)
	}
	for _, a := range u.Args {
		if a.Value.Key == "" {
			continue
		}
		k, port := s.key(s.tree, a.Value.Key), s.declare(u.Type).property(a.Name).Port
		k.learn(evidenceOfPort[port.Type])
		s.written[bare(k.source)] = true
		if port.Foreign != "" && k.help == "" {
			k.help = "Stands in for " + port.Foreign + "."
			s.Note(n.Origin, "the key %q holds a %q, which Kinome lacks: give it the game's own type", bare(k.source), port.Foreign)
		}
	}
}

func (s *survey) call(n *model.Node) {
	callee, given := s.trees[n.Tree], map[string]model.Value{}
	for _, a := range n.Args {
		if given[a.Name] = a.Value; callee.byName[a.Name] == nil {
			s.Note(n.Origin, "no node of %q refers to %q, so that argument is left out", n.Tree, a.Name)
		}
	}
	for _, inner := range callee.keys {
		to, isGiven := given[inner.source]
		switch {
		case isGiven:
			s.written[inner.source] = true
		case isOwn(inner.source):
			continue
		case strings.HasPrefix(inner.source, model.RootMark), n.Share == model.ShareAll,
			n.Share == model.SharePublic && !strings.HasPrefix(inner.source, "_"):
			to = model.Key(inner.source)
		}
		if s.keyCount++; s.keyCount > maxKeys {
			return
		}
		if to.Key != "" {
			outer := s.key(s.tree, to.Key)
			outer.help = cmp.Or(outer.help, inner.help)
			inner.unite(outer)
		} else {
			inner.learn(evidenceOf(to))
		}
		s.bindings[n] = append(s.bindings[n], binding{inner, to})
	}
}

func (s *survey) noteUnwritten() {
	var names []string
	var first model.Origin
	for _, read := range s.read {
		if !s.written[read.Text] {
			s.written[read.Text], names, first = true, append(names, fmt.Sprintf("%q", read.Text)), cmp.Or(first, read.Origin)
		}
	}
	if len(names) > 0 {
		s.Note(first, "no node writes these keys, so they are zero until the game sets them (a script's enum names are among them), and == may take them for whole numbers: %s", strings.Join(names, ", "))
	}
}
