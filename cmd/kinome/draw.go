package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/scenario"
)

var drawCommand = command{
	name: "draw", args: "FILE", summary: "draw a file's trees as indented text or as SVG",
	details: `
It draws each tree of the file, with names and static descriptions, and subtrees in place.
A file with no trees of its own gets those that it includes. A large drawing shows each subtree
once, and says what it leaves out; text of over 16 MB is refused.`,
	setup: func(flags *pflag.FlagSet) action {
		var d drawing
		flags.BoolVar(&d.svg, "svg", false, "draw a picture, not text; implied by an output that ends in .svg")
		flags.StringVarP(&d.output, "output", "o", "", "write to `FILE`, not to standard output")
		flags.StringVarP(&d.tree, "tree", "t", "", "draw only the tree of this `NAME`")
		list := catalogueFlag(flags)
		return func(c console, args []string) error { return d.draw(c, args, *list) }
	},
}

type drawing struct {
	svg          bool
	output, tree string
}

func (d drawing) draw(c console, args []string, list catalogues) error {
	switch extension := strings.ToLower(filepath.Ext(d.output)); extension {
	case ".svg":
		d.svg = true
	case ".yaml", ".yml", ".json":
		return usagef("the output %s is named like a tree file, which a drawing must not replace", d.output)
	case ".png", ".jpg", ".jpeg", ".gif", ".pdf":
		return usagef("it cannot write %s files; name an output that ends in .svg", extension)
	}
	file, err := list.openOne(args)
	if err != nil {
		return err
	}
	trees, err := d.choose(file)
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	drawn, err := d.render(trees)
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	if d.output == "" || d.output == "-" {
		_, err = c.out.Write(drawn)
		return err
	}
	if err := os.WriteFile(d.output, drawn, 0o666); err != nil {
		return fmt.Errorf("cannot write the drawing: %w", err)
	}
	return nil
}

func (d drawing) choose(file *scenario.File) ([]*bt.Tree, error) {
	all := slices.Concat(file.Trees, file.Included)
	switch {
	case len(all) == 0:
		return nil, errors.New(`there is no tree to draw; add one to "trees"`)
	case d.tree == "" && len(file.Trees) > 0:
		return file.Trees, nil
	case d.tree == "":
		return all, nil
	}
	tree, err := treeNamed(file, d.tree)
	return []*bt.Tree{tree}, err
}

func treeNamed(file *scenario.File, name string) (*bt.Tree, error) {
	var known []string
	for _, t := range slices.Concat(file.Trees, file.Included) {
		if t.Name() == name {
			return t, nil
		}
		known = append(known, t.Name())
	}
	if known == nil {
		return nil, fmt.Errorf(`there is no tree %q; add it to "trees"`, name)
	}
	return nil, fmt.Errorf("there is no tree %q%s", name, cmp.Or(suggestion(name, known), "; use "+document.Or(known)))
}

// maxDrawnText bounds a file's trees together, as btdebug bounds each of them.
const maxDrawnText = 16 << 20

func (d drawing) render(trees []*bt.Tree) ([]byte, error) {
	if d.svg {
		return btdebug.SVG(trees...), nil
	}
	var text []byte
	for i, t := range trees {
		if i > 0 {
			text = append(text, '\n')
		}
		text = append(text, btdebug.Text(t)...)
		if len(text) > maxDrawnText {
			return nil, fmt.Errorf("the drawing is over the limit of %d MB; draw a smaller tree by itself, with --tree", maxDrawnText>>20)
		}
	}
	return text, nil
}
