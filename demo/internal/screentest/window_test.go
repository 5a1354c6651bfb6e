//go:build window

package screentest

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/kinome/kinome/assets"
	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/scene"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWindow(t *testing.T) {
	program := build(t, "demo")
	for name, test := range map[string]func(*testing.T, display, launcher){
		"the inspector opens, picks, pauses and steps": inspect,
		"the fox obeys the keyboard and the mouse":     steer,
		"a save loads in another process":              saveAndLoad,
		"a broken tree is reported until it is mended": watch,
		"a load keeps the inspector as it is":          loadWhileInspecting,
		"a rewound game resumes with an edited tree":   rewind,
		"a tab starts its scene, and no walk":          clickTab,
		"every scene saves a screenshot":               screenshots,
	} {
		t.Run(name, func(t *testing.T) {
			d, cache := newDisplay(t), t.TempDir()
			test(t, d, func(arguments ...string) *process {
				demo := start(t, []string{d.variable, "XDG_CACHE_HOME=" + cache}, program, arguments...)
				demo.await(`^drawing with OpenGL$`)
				return demo
			})
		})
	}
}

const scrubberStart = 497

type launcher func(arguments ...string) *process

func inspect(t *testing.T, d display, launch launcher) {
	demo := launch("-scene", "cooldowns")
	d.press("F1")
	demo.await(`^inspector open agent=none running$`)
	d.click(width-200, 86+24) // the second row of the list
	demo.await(`^inspector open agent="WaitBlackboardTime" running$`)
	d.press("F3")
	const paused = `^inspector open agent="WaitBlackboardTime" paused update=(\d+)$`
	update, err := strconv.Atoi(demo.await(paused))
	require.NoError(t, err)
	for step := 1; step <= 2; step++ {
		d.press("F4")
		assert.Equal(t, strconv.Itoa(update+step), demo.await(paused))
	}
	d.press("F5")
	assert.Equal(t, strconv.Itoa(update+2), demo.await(`^Saved cooldowns at update (\d+)`), "the game holds its own systems too")
	d.press("F3")
	demo.await(`^inspector open agent="WaitBlackboardTime" running$`)
	d.press("3")
	demo.await(`^scene cooldowns$`)
	d.press("F2")
	d.press("F2")
	demo.await(`^inspector open agent="AbortingCooldown" running$`)
	d.xdotool("sleep", "1")
	d.click(50, 226) // the camera has panned to the right end, which leaves the third monk here
	demo.await(`^inspector open agent="Cooldown" running$`)
	d.press("F1")
	demo.await(`^inspector closed$`)

	d.press("F1")
	d.press("1")
	demo.await(`^scene guards$`)
	demo.await(`^inspector open agent="Aki" running$`)
}

func loadWhileInspecting(t *testing.T, d display, launch launcher) {
	demo := launch("-inspect")
	d.press("F5")
	saved := demo.await(`^Saved guards at update (\d+)`)
	d.press("F3")
	d.press("F2")
	assert.NotEqual(t, saved, demo.await(`^inspector open agent="Goro" paused update=(\d+)$`))
	d.press("F9")
	assert.Equal(t, saved, demo.await(`^inspector open agent="Goro" paused update=(\d+)$`))
}

// rewind goes back to the start, and has a breakpoint show that the edited tree runs from there.
func rewind(t *testing.T, d display, launch launcher) {
	folder := copyTrees(t)
	demo := launch("-scene", "cooldowns", "-inspect", "-watch", folder)
	d.click(scrubberStart, height-14)
	demo.await(`^inspector open agent="Wait" paused update=0$`)
	d.press("F5")
	demo.await(`^Saved cooldowns at update 0`)
	edit(t, filepath.Join(folder, "trees", "cooldowns.yaml"), "duration: 0.7s", "duration: 0.25s")
	demo.await(`^Reloaded the trees`)
	d.press("F4")
	demo.await(`paused update=1$`)
	d.click(950, 324)  // Nap
	d.click(1210, 460) // Break on enter
	d.press("F3")
	assert.Equal(t, "16", demo.await(`paused update=(\d+)$`))
}

func clickTab(t *testing.T, d display, launch launcher) {
	demo := launch("-scene", "boss")
	d.click(120, 17)
	demo.await(`^scene guards$`)
	d.xdotool("sleep", "1")
	d.awaitInk(image.Rect(700, 0, 1000, 30), art.Mist, 10, "that the fox still plays itself")
}

// steer finds the fox by its scarf.
func steer(t *testing.T, d display, launch launcher) {
	launch("-scene", "boss", "-watch", peacefulTrees(t))
	d.xdotool("keydown", "Left", "keydown", "Down")
	d.awaitInk(image.Rect(32, 560, 130, 670), art.Sky, 20, "the fox in the bottom left corner")
	d.xdotool("keyup", "Left", "keyup", "Down")
	d.click(200, 140)
	d.awaitInk(image.Rect(180, 120, 220, 160), art.Sky, 20, "the fox at the cursor")
}

// peacefulTrees has an oni who sees nothing, and so leaves the fox alone.
func peacefulTrees(t *testing.T) string {
	folder := copyTrees(t)
	edit(t, filepath.Join(folder, "trees", "boss.yaml"), "range: 1000, half-angle", "range: 0, half-angle")
	return folder
}

func saveAndLoad(t *testing.T, d display, launch launcher) {
	first := launch("-scene", "boss")
	d.press("F9")
	first.await(`^Not loaded: there is no save yet`)
	d.press("F5")
	moment := first.await(`^Saved (boss at update \d+)\.$`)
	first.stop()

	second := launch()
	d.press("F9")
	assert.Equal(t, moment, second.await(`^Loaded (.*)\.$`))
}

func watch(t *testing.T, d display, launch launcher) {
	folder := copyTrees(t)
	file := filepath.Join(folder, "trees", "guards.yaml")
	demo := launch("-watch", folder)
	edit(t, file, "type: Cooldown", "type: Coldown")
	demo.await(`guards\.yaml:\d+.*Coldown`)
	d.awaitInk(everywhere, art.Wine, 10_000, "the error")
	edit(t, file, "type: Coldown", "type: Cooldown")
	demo.await(`^Reloaded the trees`)
	d.awaitInk(image.Rect(0, 640, width, height), art.Indigo, 2000, "the notice")
	assert.Less(t, count(d.picture(), everywhere, art.Wine), 10_000)
}

func screenshots(t *testing.T, _ display, launch launcher) {
	for _, s := range scene.All {
		path := filepath.Join(t.TempDir(), s.Name+".png")
		demo := launch("-scene", s.Name, "-agents", "2000", "-updates", "30", "-screenshot", path)
		demo.await(`^30 updates with OpenGL`)
		<-demo.exited
		require.NoError(t, demo.err)
		file, err := os.Open(path)
		require.NoError(t, err)
		picture, err := png.Decode(file)
		require.NoError(t, err)
		require.NoError(t, file.Close())
		require.Equal(t, everywhere, picture.Bounds())
		assert.Greater(t, count(picture, image.Rect(0, 60, width, 690), art.Amber), 100, "%s shows a fox or a monk", s.Name)
		assert.Greater(t, count(picture, image.Rect(0, 0, width, 30), art.Gold), 500, "%s shows its tab", s.Name)
	}
}

func copyTrees(t *testing.T) string {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, assets.Trees))
	return folder
}

func edit(t *testing.T, path, from, to string) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Contains(t, string(text), from)
	require.NoError(t, os.WriteFile(path, []byte(strings.Replace(string(text), from, to, 1)), 0o644))
}
