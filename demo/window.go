package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/kinome/kinome/demo/internal/view"
)

var errNoDisplay = errors.New("there is no display to open a window on, so run `go run ./demo -headless`, which prints the trace instead")

func hasDisplay() bool {
	switch runtime.GOOS {
	case "windows", "darwin", "js":
		return true
	default:
		return os.Getenv("DISPLAY") != ""
	}
}

func playInWindow(s *session, stdout io.Writer) error {
	if !hasDisplay() {
		return errNoDisplay
	}
	g, err := newGame(s, stdout)
	if err != nil {
		return err
	}
	ebiten.SetWindowTitle("Kinome")
	ebiten.SetWindowSize(2*view.Width, 2*view.Height)
	ebiten.SetWindowSizeLimits(view.Width*3/2, view.Height*3/2, -1, -1) // any smaller and the text is hard to read
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetScreenClearedEveryFrame(false) // the view fills it
	err = ebiten.RunGame(g)
	if err != nil && g.graphics == "" {
		return fmt.Errorf("%w (%w)", errNoDisplay, err)
	}
	if err == nil && s.options.updates > 0 {
		fmt.Fprintln(stdout, g.meter.summary(g.graphics))
	}
	return err
}
