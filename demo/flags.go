package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/kinome/kinome/demo/internal/scene"
	"github.com/kinome/kinome/demo/internal/stage"
)

const (
	mostAgents      = 1_000_000
	headlessUpdates = 60 * stage.Rate
	pictureUpdates  = 5 * stage.Rate
)

type options struct {
	stage.Options
	scene             *stage.Scene
	updates           int // 0: until the window is closed
	headless, inspect bool
	screenshot, watch string
	record            string
	link              linkFlag
}

// parseFlags prints whatever error it returns.
func parseFlags(arguments []string, stderr io.Writer) (options, error) {
	var o options
	flags := flag.NewFlagSet("demo", flag.ContinueOnError)
	flags.SetOutput(stderr)
	name := flags.String("scene", scene.All[0].Name, "the `name` of the scene: "+scene.Names())
	flags.BoolVar(&o.headless, "headless", false, "print the trace instead of opening a window")
	flags.IntVar(&o.updates, "updates", 0, fmt.Sprintf("exit after `N` updates, of which %d make a second (default %d with -headless, %d with -screenshot, else never)",
		stage.Rate, headlessUpdates, pictureUpdates))
	flags.Uint64Var(&o.Seed, "seed", 1, "the seed of every random choice")
	flags.StringVar(&o.screenshot, "screenshot", "", "save the last frame to this PNG `file`")
	flags.IntVar(&o.Agents, "agents", 20_000, "the `number` of fireflies in the swarm")
	flags.BoolVar(&o.inspect, "inspect", false, "open the inspector on the first agent")
	flags.StringVar(&o.watch, "watch", "", "read the trees from this `folder`, such as assets, and again whenever they change")
	flags.StringVar(&o.record, "record", "", "write the run to this `file`, for kinome replay and the editor")
	flags.BoolFunc("link", "link to kinome edit, on its default port or as in -link=PORT; -headless then plays in real time, and for ever unless -updates is given", o.link.set)
	if runtime.GOOS == "js" {
		arguments = ownFlags(flags, arguments)
	}
	if err := flags.Parse(arguments); err != nil {
		return o, err
	}
	err := o.complete(*name, flags.Args())
	if err != nil {
		fmt.Fprintln(stderr, "demo:", err)
	}
	return o, err
}

// ownFlags is for a page's query, to which other sites add parameters of their own. Each is -name or -name=value.
func ownFlags(flags *flag.FlagSet, query []string) []string {
	return slices.DeleteFunc(query, func(parameter string) bool {
		name, _, _ := strings.Cut(strings.TrimPrefix(parameter, "-"), "=")
		return flags.Lookup(name) == nil
	})
}

func (o *options) complete(sceneName string, rest []string) (err error) {
	switch {
	case len(rest) > 0:
		return fmt.Errorf("%q is not a flag; to choose a scene, use -scene NAME", rest[0])
	case o.updates < 0:
		return fmt.Errorf("-updates is %d; give a number above 0", o.updates)
	case o.Agents < 1 || o.Agents > mostAgents:
		return fmt.Errorf("-agents is %d; give a number from 1 to %d", o.Agents, mostAgents)
	case o.headless && (o.inspect || o.screenshot != ""):
		return errors.New("-inspect and -screenshot need a window; drop them, or drop -headless")
	case o.updates == 0 && o.headless && !o.link.isOn:
		o.updates = headlessUpdates
	case o.updates == 0 && o.screenshot != "":
		o.updates = pictureUpdates
	}
	o.scene, err = scene.Find(sceneName)
	return err
}
