//go:build web

package screentest

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"testing"

	"github.com/kinome/kinome/demo/internal/art"
	"github.com/stretchr/testify/assert"
)

func TestTheWebBuildPlaysInChromium(t *testing.T) {
	address := start(t, nil, build(t, "demo/internal/web"), "-port", "0").await(`^Serving (http://\S+)\n`)
	d := newDisplay(t, 1)
	profile, err := os.MkdirTemp("", "kinome-chromium")
	assert.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(profile) }) // not t.TempDir: Chromium's children may still be writing
	arguments := []string{
		"--user-data-dir=" + profile, "--enable-logging=stderr", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
		"--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--kiosk", "--window-position=0,0", fmt.Sprintf("--window-size=%d,%d", width, height),
	}
	if os.Geteuid() == 0 {
		arguments = append(arguments, "--no-sandbox") // it does not start as root otherwise
	}
	arguments = append(arguments, address+"?utm_source=x&scene=aborts")
	browser := player{start(t, []string{d.variable}, cmp.Or(os.Getenv("CHROMIUM"), "chromium"), arguments...), d}

	browser.await(`"scene aborts"`)
	browser.await(`"drawing with OpenGL"`)
	d.awaitInk(image.Rect(0, 60, width, height), art.Amber, 200, "the monks")
	d.click(width/2, height/2) // for the focus
	moment := browser.press("F5", `"Saved (aborts at update \d+)\."`)
	browser.press("1", `"scene guards"`)
	assert.Equal(t, moment, browser.press("F9", `"Loaded (.*)\."`))
	browser.press("F1", `"inspector open agent=none running"`)
	assert.NotRegexp(t, `panic:|Uncaught`, browser.output())
}
