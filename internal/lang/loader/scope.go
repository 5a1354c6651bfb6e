package loader

import (
	"fmt"
	"maps"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// Scope reads the values that belong to one tree. Without a tree it reads only constants.
type Scope struct {
	load   *loader
	tree   *tree
	schema *bt.Schema
	// broken holds the nodes that were built only so that the rest of the tree can be checked.
	broken map[bt.Origin]bool
	// intervals holds the `interval` of each built-in observer that has one.
	intervals map[bt.Origin]*document.Node
	// nested counts the conditions that the value being read lies inside.
	nested int
	// depth counts the lists, structs and the like that the constant being read lies inside.
	depth int
	expressions
}

// Tree returns the compiled tree, or nil if it has problems.
func (s *Scope) Tree() *bt.Tree { return s.tree.compiled }

// keyReference returns Key of the value $Key.
func keyReference(n *document.Node) (string, bool) {
	name, ok := strings.CutPrefix(n.Text, "$")
	return name, ok && name != "" && name[0] != '$'
}

// Key returns the key that a value names, with or without a $. It is nil after a problem.
func (s *Scope) Key(n *document.Node) bt.AnyKey {
	report := s.load.Report
	name, ok := report.Text(n, "a key's name")
	if !ok {
		return nil
	}
	if s.tree == nil {
		report.Add(n, "a default cannot read a key", "write a constant; text that starts with $ is written $$")
		return nil
	}
	name = strings.TrimPrefix(name, "$")
	if k, ok := s.schema.Key(name); ok {
		s.tree.uses[name] = true
		return k
	}
	// A key that is declared badly, or perhaps in a schema that is missing, has been reported already.
	if s.tree.keys.get(name) == nil && !s.tree.file.incomplete {
		cause := "unknown key " + document.Quote(name)
		if game := s.load.gameKeys[name]; game != nil {
			report.Add(n, cause, fmt.Sprintf("add it to `keys`, or write `extends: [%s]`", game[0].schemaName))
		} else if bare := strings.ReplaceAll(name, "$", ""); name != n.Text && s.isBareExpression(n, bare) {
			report.Add(n, cause, "")
			s.adviseExpression(bare)
		} else {
			report.AddUnknown(n, name, cause, maps.Keys(s.tree.keys.index), "add it to `keys`; to share keys between files, use `schemas`")
		}
	}
	return nil
}

// TypeOf returns the type of one of the tree's keys.
func (s *Scope) TypeOf(k bt.AnyKey) catalogue.KeyType {
	if t, ok := s.computed[k]; ok {
		return t
	}
	if declared := s.tree.keys.get(k.Name()); declared != nil {
		return declared.Type
	}
	return s.load.options.Registry.KeyTypeOf(k.Type())
}

func (s *Scope) reportKeyType(n *document.Node, k bt.AnyKey, what, want string) {
	s.load.Report.Add(n, fmt.Sprintf("%s needs type %s, but the key %s has type %s", what, want, document.Quote(k.Name()), s.TypeOf(k).Name),
		"use a key of that type")
}

// valueFor reads what is written to or mapped onto a key: another key, an expression or a constant.
func (s *Scope) valueFor(name string, t catalogue.KeyType, n *document.Node) (any, bool) {
	return s.valueOfType(n, t, "the key "+document.Quote(name))
}

func (s *Scope) valueOfType(n *document.Node, t catalogue.KeyType, what string) (any, bool) {
	if s.isExpression(n) {
		e, ok := s.expressionOfType(n, t, what)
		return operandOf(e), ok
	}
	if _, ok := keyReference(n); !ok {
		value, ok := s.Constant(n, t, what)
		if ok {
			s.warnOfForgottenDollar(n, t, func(k catalogue.KeyType) bool { return !k.Differs(t) })
		} else if s.tree != nil && s.tree.keys.get(n.Text) != nil {
			s.adviseDollar(n)
		}
		return value, ok
	}
	k := s.Key(n)
	if k != nil && s.TypeOf(k).Differs(t) {
		if v := s.widened(k, t); v != nil {
			return v, true
		}
		s.reportKeyType(n, k, what, t.Name)
		return nil, false
	}
	return k, k != nil
}

// Writes reads a mapping of keys to their new values.
func (s *Scope) Writes(n *document.Node, what string) ([]catalogue.Write, bool) {
	var writes []catalogue.Write
	for _, entry := range s.load.Report.Entries(n, what) {
		if k := s.Key(entry.Key); k != nil {
			if value, ok := s.valueFor(k.Name(), s.TypeOf(k), entry.Value); ok {
				writes = append(writes, catalogue.Write{Key: k, Value: value})
			}
		}
	}
	return writes, n.Empty() || n.Kind == document.Mapping && len(writes) == len(n.Fields)
}
