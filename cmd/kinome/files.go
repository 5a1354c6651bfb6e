package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/scenario"
)

// catalogues are the files that declare a game's types and keys.
type catalogues []string

func catalogueFlag(flags *pflag.FlagSet) *catalogues {
	list := new(catalogues)
	flags.StringArrayVarP((*[]string)(list), "catalogue", "c", nil, "read a game's node types and keys from `FILE`; may be repeated")
	return list
}

// openOne opens the one file that the arguments name.
func (list catalogues) openOne(args []string) (*scenario.File, error) {
	path, err := oneFile(args)
	if err != nil {
		return nil, err
	}
	if isFolder(path) {
		return nil, fmt.Errorf("%s: it is a folder; name one file in it", path)
	}
	return scenario.Open(path, list...)
}

// An input is a file to work through, or a path that led to none.
type input struct {
	path string
	// named is set if the call gave this very file, and not a folder above it.
	named bool
	err   error
}

func (in input) open(list catalogues) (*scenario.File, error) {
	if in.err != nil {
		return nil, in.err
	}
	return scenario.Open(in.path, list...)
}

// inputs expands paths to files, each once. A bad catalogue is reported here, and not again for each file.
func (list catalogues) inputs(paths []string) ([]input, error) {
	if len(paths) == 0 {
		return nil, usagef("no file or folder is given")
	}
	if _, err := scenario.Registry(list...); err != nil {
		return nil, err
	}
	var all []input
	seen := map[string]int{}
	for _, path := range paths {
		files, err := scenario.Find(path)
		if err != nil {
			all = append(all, input{path: path, named: true, err: err})
			continue
		}
		named := !isFolder(path)
		for _, file := range files {
			if i, ok := seen[filepath.Clean(file)]; ok {
				all[i].named = all[i].named || named
				continue
			}
			seen[filepath.Clean(file)] = len(all)
			all = append(all, input{path: file, named: named})
		}
	}
	return all, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// split gives each problem of an error by itself.
func split(err error) []error {
	var problems bt.Problems
	if !errors.As(err, &problems) {
		return []error{err}
	}
	each := make([]error, len(problems))
	for i, p := range problems {
		each[i] = p
	}
	return each
}
