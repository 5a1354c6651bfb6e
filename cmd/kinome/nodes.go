package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/scenario"
)

var nodesCommand = command{
	name: "nodes", args: "[TYPE...]", summary: "list the node types, or describe some",
	details: "With no type it gives each one's purpose. With types it gives their properties, defaults and ranges.",
	setup: func(flags *pflag.FlagSet) action {
		markdown := flags.Bool("markdown", false, "print Markdown; with no type, the whole reference")
		list := catalogueFlag(flags)
		return func(c console, args []string) error { return nodes(c, args, *list, *markdown) }
	},
}

func nodes(c console, names []string, list catalogues, markdown bool) error {
	registry, err := scenario.Registry(list...)
	switch {
	case err != nil:
		return err
	case len(names) > 0:
		return describeTypes(c, registry.Types(), names, markdown)
	case markdown:
		fmt.Fprint(c.out, registry.Reference())
	default:
		listTypes(c, registry.Types())
	}
	return nil
}

func listTypes(c console, types []*catalogue.Type) {
	for _, kind := range catalogue.Kinds {
		name := kind.String()
		rows := []string{strings.ToUpper(name[:1]) + name[1:] + "s"}
		for _, t := range types {
			if t.Kind == kind {
				rows = append(rows, "  "+oneLine(t.Name)+"\t"+strings.Join(strings.Fields(t.Help), " "))
			}
		}
		writeColumns(c.out, append(rows, ""))
	}
	fmt.Fprintln(c.out, `"kinome nodes TYPE" gives a type's properties.`)
}

func describeTypes(c console, types []*catalogue.Type, names []string, markdown bool) error {
	var texts, known []string
	for _, t := range types {
		known = append(known, t.Name)
	}
	for _, name := range names {
		before := len(texts)
		for _, t := range types { // Stub is both a task and a service
			if strings.EqualFold(t.Name, name) {
				texts = append(texts, t.Reference())
			}
		}
		if len(texts) == before {
			return fmt.Errorf("there is no node type %q%s", name, cmp.Or(suggestion(name, known), "; a game's own types need --catalogue"))
		}
	}
	if text := strings.Join(texts, "\n"); markdown {
		fmt.Fprint(c.out, text)
	} else {
		writeColumns(c.out, plainRows(text))
	}
	return nil
}

// plainRows takes the marks out of a type's reference, and parts the cells of its table with tabs.
func plainRows(markdown string) []string {
	marks := strings.NewReplacer("`", "", `\|`, "|", `\<`, "<", " | ", "\t")
	var rows []string
	for line := range strings.Lines(markdown) {
		line = strings.TrimPrefix(strings.TrimSuffix(line, "\n"), "### ")
		if cells, ok := strings.CutPrefix(line, "| "); ok {
			line = "  " + strings.TrimSuffix(cells, " |")
		}
		if !strings.HasPrefix(line, "|---") {
			rows = append(rows, marks.Replace(line))
		}
	}
	return rows
}
