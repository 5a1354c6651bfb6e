package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/kinome/kinome/internal/base/safefile"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/edit"
	"github.com/kinome/kinome/internal/lang/loader"
	"github.com/kinome/kinome/internal/lang/scenario"
)

var renameCommand = command{
	name: "rename", args: "key|tree OLD NEW PATH...", summary: "rename a key or a tree wherever files and folders use it",
	details: `
It follows the name into properties, expressions, subtrees' maps, defaults, stubs and scenarios, changes
nothing else, and prints the files that it changed. It changes none if the new name is taken, or if the
key is the game's. Name every file that uses the key or tree, or a folder that has them all.`,
	setup: func(flags *pflag.FlagSet) action {
		var e edit.Edit
		flags.StringVar(&e.Tree, "tree", "", "rename only the key that the tree `NAME` sees, and not others of that name")
		flags.BoolVar(&e.Was, "was", false, "record the old name, so that saves and running agents keep their state")
		list := catalogueFlag(flags)
		return func(c console, args []string) error {
			switch {
			case len(args) > 0 && args[0] != "key" && args[0] != "tree":
				return usagef("it renames a key or a tree, not %q%s", args[0], suggestion(args[0], []string{"key", "tree"}))
			case len(args) < 3:
				return usagef("it needs key or tree, the old name, the new name, and the files")
			case args[0] == "tree" && e.Tree != "":
				return usagef("--tree is for renaming a key")
			}
			e.Op, e.Name, e.To.Name = "rename-"+args[0], args[1], args[2]
			return rename(c, e, args[3:], *list)
		}
	},
}

func rename(c console, e edit.Edit, paths []string, list catalogues) error {
	files, err := readForRenaming(paths, list)
	if err != nil {
		return err
	}
	outcome, err := files.project.Apply(e)
	if err != nil {
		return fmt.Errorf("kinome rename: %w", err)
	}
	for _, change := range outcome.Changes {
		if files.named[change.Path] == "" {
			return fmt.Errorf("kinome rename: nothing was renamed, since %s would have to change too; name that file, and all that use it", change.Path)
		}
	}
	if err := writeAll(outcome.Changes); err != nil {
		return err
	}
	for _, change := range outcome.Changes {
		fmt.Fprintln(c.out, files.named[change.Path])
	}
	fmt.Fprintf(c.out, "%s changed\n", count(len(outcome.Changes), "file"))
	return nil
}

// renaming is the files that were named and those that they include, each by its path from the working folder.
type renaming struct {
	project *edit.Project
	named   map[string]string // as the call spelt them
}

func readForRenaming(paths []string, list catalogues) (renaming, error) {
	inputs, err := list.inputs(paths)
	if err != nil {
		return renaming{}, err
	}
	withGame, err := scenario.Registry(list...)
	if err != nil {
		return renaming{}, err
	}
	r := renaming{edit.NewProject(func(string) *catalogue.Registry { return withGame }), map[string]string{}}
	isCatalogue := func(path string) bool {
		return slices.ContainsFunc(list, func(c string) bool { return fromHere(c) == path })
	}
	for _, in := range inputs {
		path := fromHere(in.path)
		if in.err == nil && !isCatalogue(path) {
			r.named[path], in.err = in.path, r.read(path)
		}
		if in.err != nil {
			return renaming{}, in.err
		}
	}
	for tried := map[string]bool{}; ; {
		missing := slices.DeleteFunc(r.project.Includes(), func(path string) bool { return tried[path] || r.project.File(path) != nil })
		if len(missing) == 0 {
			return r, nil
		}
		tried[missing[0]] = true
		if err := r.read(missing[0]); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return renaming{}, err
		}
	}
}

// fromHere gives one spelling to all the paths of a file, if they have no links in them.
func fromHere(path string) string {
	here, _ := os.Getwd() // without it, the path stays as it is
	absolute, _ := filepath.Abs(path)
	if relative, err := filepath.Rel(here, absolute); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

func (r renaming) read(path string) error {
	data, err := loader.ReadFile(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return fmt.Errorf("%s: cannot read it: %w", path, safefile.Cause(err))
	}
	r.project.Put(path, data)
	return nil
}

// writeAll puts back the files that it has written if one cannot be, so that none is left with the other name.
func writeAll(changes []edit.Change) error {
	for i, change := range changes {
		err := replaceFile(change.Path, change.After.Data)
		if err == nil {
			continue
		}
		err = fmt.Errorf("%s: cannot write it, so nothing was renamed: %w", change.Path, safefile.Cause(err))
		for _, written := range changes[:i] {
			if undoErr := replaceFile(written.Path, written.Before.Data); undoErr != nil {
				err = errors.Join(err, fmt.Errorf("%s: it has the new name, and cannot be put back: %w", written.Path, safefile.Cause(undoErr)))
			}
		}
		return err
	}
	return nil
}

func replaceFile(path string, data []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(safefile.Write(root, filepath.Base(path), data, 0o666), root.Close())
}
