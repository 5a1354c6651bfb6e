package main

import (
	"github.com/spf13/pflag"

	"github.com/kinome/kinome/internal/lang/scenario"
)

var schemaCommand = command{
	name: "schema", summary: "print a JSON Schema of tree files, for completion in an editor",
	details: `
Save it, and start each tree file with a line that names it:

  # yaml-language-server: $schema=kinome.schema.json`,
	setup: func(flags *pflag.FlagSet) action {
		list := catalogueFlag(flags)
		return func(c console, args []string) error { return schema(c, args, *list) }
	},
}

func schema(c console, args []string, list catalogues) error {
	if err := noArguments(args); err != nil {
		return err
	}
	registry, err := scenario.Registry(list...)
	if err != nil {
		return err
	}
	_, err = c.out.Write(registry.JSONSchema())
	return err
}
