package main

import (
	"embed"
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing/fstest"

	"github.com/spf13/pflag"

	"github.com/kinome/kinome/internal/lang/stubs"
)

var initCommand = command{
	name: "init", args: "[GAME]", summary: "write a first enemy into a game",
	details: `
It makes a package in the game's folder, which is the current one unless given: a tree, its scenario,
the schema for completion, and the Go that loads them. It overwrites nothing.`,
	setup: func(flags *pflag.FlagSet) action {
		name := flags.String("package", "ai", "the `NAME` of the new package and its folder")
		return func(c console, args []string) error { return writeStarter(c, args, *name) }
	},
}

// starter is a real package, so that it is compiled and linted with the rest.
//
//go:embed internal/ai
var starter embed.FS

const starterFolder = "internal/ai"

var starterName = regexp.MustCompile(`\bai\b`)

func writeStarter(c console, args []string, name string) error {
	if len(args) > 1 {
		return usagef("it takes one folder, and %d are given", len(args))
	}
	if !token.IsIdentifier(name) || name == "main" || name == "init" || name[0] == '_' {
		return usagef("%q cannot name a package that a game imports; use a plain word, such as enemies", name)
	}
	game := "."
	if len(args) == 1 {
		game = args[0]
	}
	if info, err := os.Stat(game); err != nil || !info.IsDir() {
		return fmt.Errorf("%s: there is no such folder; give the game's", game)
	}
	folder := filepath.Join(game, name)
	held, err := os.ReadDir(folder)
	if len(held) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is there already, so nothing was written; choose another name with --package", folder)
	}
	files, err := starterFiles(name)
	if err != nil {
		return err
	}
	if err := os.CopyFS(folder, files); err != nil {
		return err
	}
	fmt.Fprintf(c.out, `Wrote a first enemy to %[1]s. Next:

  go mod tidy
  kinome test %[1]s
  kinome edit %[1]s

The lines to add to the game are at the top of %[2]s.
`, folder, filepath.Join(folder, name+".go"))
	return nil
}

// starterFiles gives the starter as a package of that name.
func starterFiles(name string) (fs.FS, error) {
	registry, err := stubs.Registry(starter, starterFolder+"/enemy.yaml")
	if err != nil {
		return nil, err
	}
	files := fstest.MapFS{"kinome.schema.json": {Data: registry.JSONSchema()}}
	entries, err := starter.ReadDir(starterFolder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		text, err := starter.ReadFile(starterFolder + "/" + entry.Name())
		if err != nil {
			return nil, err
		}
		files[starterName.ReplaceAllString(entry.Name(), name)] = &fstest.MapFile{Data: starterName.ReplaceAll(text, []byte(name))}
	}
	return files, nil
}
