package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"net/url"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/kinome/kinome/editor"
)

var editCommand = command{
	name: "edit", args: "[FOLDER]", summary: "build and change a folder's trees in the browser",
	details: `
It prints the page's address as its first line, opens it, and runs until it is interrupted.
Each edit is saved at once, and changes only the lines that it must. The folder is the current one
unless another is named. The editor can be reached only from this machine, and only with the
secret in the address. Games link to it on the same port, with no secret.`,
	setup: func(flags *pflag.FlagSet) action {
		list := catalogueFlag(flags)
		port := flags.Int("port", editor.DefaultPort, "listen on port `N`; 0 takes any that is free")
		origins := flags.StringArray("allow-origin", nil, "let a game in a page of this `ORIGIN` link, such as http://localhost:8080; may be repeated")
		noOpen := flags.Bool("no-open", false, "do not open the browser")
		return func(c console, args []string) error {
			options := editor.Options{Folder: ".", Catalogues: *list, Port: *port}
			switch {
			case len(args) > 1:
				return usagef("it takes one folder, and %d are given", len(args))
			case *port < 0 || *port > math.MaxUint16:
				return usagef("--port takes a number from 0 to %d, not %d", math.MaxUint16, *port)
			case len(args) == 1:
				options.Folder = args[0]
			}
			for _, text := range *origins {
				origin, err := parseOrigin(text)
				if err != nil {
					return err
				}
				options.Origins = append(options.Origins, origin)
			}
			return serveEditor(c, options, flags.Changed("port"), !*noOpen)
		}
	},
}

// parseOrigin writes a page's address as browsers send its origin.
func parseOrigin(text string) (string, error) {
	page, err := url.Parse(text)
	if err != nil || page.Scheme == "" || page.Host == "" || strings.Contains(page.Host, "*") {
		return "", usagef("--allow-origin takes a scheme, a host and any port, as in http://localhost:8080, not %q", text)
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[page.Scheme]
	return page.Scheme + "://" + strings.TrimSuffix(page.Host, usualPort), nil
}

func serveEditor(c console, options editor.Options, portIsChosen, open bool) error {
	if info, err := os.Stat(options.Folder); err == nil && !info.IsDir() {
		return usagef("%s is a file; name the folder that it is in", options.Folder)
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400) // each edit makes several times the garbage that the editor keeps, and a designer is waiting
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	options.Notice = func(text string) { fmt.Fprintln(c.err, text) }
	options.Ready = func(address string) {
		fmt.Fprintln(c.out, address)
		fmt.Fprintln(c.err, "Press Ctrl+C to stop the editor.")
		if open && openBrowser(address) != nil {
			fmt.Fprintln(c.err, "No browser could be started; open the address in one.")
		}
	}
	err := editor.Serve(ctx, options)
	if refusal, ok := errors.AsType[*net.OpError](err); ok && refusal.Op == "listen" && !portIsChosen {
		fmt.Fprintf(c.err, "Port %d is taken, perhaps by another editor, so this one uses another, which games must be told.\n", options.Port)
		options.Port = 0
		return editor.Serve(ctx, options)
	}
	return err
}

func openBrowser(address string) error {
	opener := exec.Command("xdg-open", address)
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", address)
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	}
	if err := opener.Start(); err != nil {
		return err
	}
	go func() { _ = opener.Wait() }() // it may run for as long as the browser does
	return nil
}
