//go:build window || web

package screentest

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const width, height = 1280, 720

// A display is an X server of the test's own, as large as the demo's window.
type display struct {
	t           *testing.T
	variable    string
	framebuffer string
	size        image.Point
	cache       string // the folder in which programs on it save
}

// newDisplay has so many pixels to one of the window's.
func newDisplay(t *testing.T, scale int) display {
	folder, size := t.TempDir(), image.Pt(width, height).Mul(scale)
	server := start(t, nil, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", folder, "-screen", "0", fmt.Sprintf("%dx%dx24", size.X, size.Y))
	d := display{t, "DISPLAY=:" + server.await(`^(\d+)\n`), filepath.Join(folder, "Xvfb_screen0"), size, t.TempDir()}
	if scale != 1 {
		d.run("xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprintf("Xft.dpi: %d", 96*scale))
	}
	return d
}

func (d display) xdotool(arguments ...string) {
	d.t.Helper()
	d.run("xdotool", arguments...)
}

func (d display) run(program string, arguments ...string) {
	d.t.Helper()
	command := exec.Command(program, arguments...)
	command.Env = append(os.Environ(), d.variable)
	output, err := command.CombinedOutput()
	require.NoError(d.t, err, "%s", output)
}

func (d display) click(x, y int) { d.xdotool("mousemove", fmt.Sprint(x), fmt.Sprint(y), "click", "1") }

// A player is a program on a display. It waits for the answer to each input, since a key that is pressed twice in one slow frame counts once.
type player struct {
	*process
	display display
}

// press types keys that are parted by spaces. It returns the last group of the answer's pattern, as click does.
func (p player) press(keys, answer string) string {
	p.t.Helper()
	p.display.xdotool(append([]string{"key", "--delay", "0"}, strings.Fields(keys)...)...)
	return p.await(answer)
}

func (p player) click(x, y int, answer string) string {
	p.t.Helper()
	p.display.click(x, y)
	return p.await(answer)
}

// picture reads the screen, which Xvfb keeps in a file in the XWD format.
func (d display) picture() image.Image {
	file, err := os.ReadFile(d.framebuffer)
	require.NoError(d.t, err)
	const colourCountAt, colourSize = 76, 12
	pixels := file[binary.BigEndian.Uint32(file)+colourSize*binary.BigEndian.Uint32(file[colourCountAt:]):]
	picture := image.NewNRGBA(image.Rectangle{Max: d.size})
	for i := 0; i < len(picture.Pix); i += 4 {
		copy(picture.Pix[i:], []byte{pixels[i+2], pixels[i+1], pixels[i], 255})
	}
	return picture
}

var everywhere = image.Rect(0, 0, width, height)

func count(picture image.Image, area image.Rectangle, ink color.NRGBA) (n int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if color.NRGBAModel.Convert(picture.At(x, y)) == ink {
				n++
			}
		}
	}
	return n
}

// awaitInk waits until an area of the screen has at least so many pixels of a colour.
func (d display) awaitInk(area image.Rectangle, ink color.NRGBA, least int, what string) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); count(d.picture(), area, ink) < least; time.Sleep(200 * time.Millisecond) {
		require.True(d.t, time.Now().Before(deadline), "the screen never showed %s", what)
	}
}
