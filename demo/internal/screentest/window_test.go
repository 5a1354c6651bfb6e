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
	"github.com/kinome/kinome/demo/internal/stage"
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
		t.Run(name, func(t *testing.T) { onDisplay(t, program, 1, test) })
	}
	t.Run("clicks land at a device scale of 2", func(t *testing.T) { onDisplay(t, program, 2, doubleScale) })
}

func onDisplay(t *testing.T, program string, scale int, test func(*testing.T, display, launcher)) {
	d := newDisplay(t, scale)
	test(t, d, func(arguments ...string) *process {
		demo := start(t, []string{d.variable, "XDG_CACHE_HOME=" + d.cache}, program, arguments...)
		demo.await(`^drawing with OpenGL$`)
		return demo
	})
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

func rewind(t *testing.T, d display, launch launcher) {
	folder := copyTrees(t)
	demo := launch("-scene", "cooldowns", "-inspect", "-watch", folder)
	d.press("F3")
	assert.NotEqual(t, "0", demo.await(`paused update=(\d+)$`))
	d.click(scrubberStart, height-14)
	demo.await(`paused update=0$`)
	edit(t, filepath.Join(folder, "trees", "cooldowns.yaml"), "time: 700ms", "time: 10ms")
	demo.await(`^Reloaded the trees`)
	d.press("Next") // the edit outlasts further scrubbing
	demo.await(`paused update=1$`)
	d.click(scrubberStart, height-14)
	for range 3 {
		d.press("F4")
	}
	demo.await(`paused update=3$`)
	saved := save(t, d, demo, folder)
	assert.Equal(t, 3, saved.Updates)
	assert.Equal(t, "Nap", stage.Read(saved.First(art.Monk).Agent()).Branch())
}

// save has the demo save, and opens its file.
func save(t *testing.T, d display, demo *process, treeFolder string) *stage.Stage {
	d.press("F5")
	demo.await(`^Saved `)
	data, err := os.ReadFile(filepath.Join(d.cache, "kinome", "demo.save"))
	require.NoError(t, err)
	trees, err := scene.LoadTrees(treeFolder)
	require.NoError(t, err)
	saved, err := stage.Load(data, scene.Find, trees)
	require.NoError(t, err)
	return saved
}

func clickTab(t *testing.T, d display, launch launcher) {
	demo := launch("-scene", "boss")
	d.click(120, 17)
	demo.await(`^scene guards$`)
	assert.False(t, save(t, d, demo, "").Manual)
}

func doubleScale(t *testing.T, d display, launch launcher) {
	demo := launch("-scene", "cooldowns")
	d.awaitInk(image.Rect(2*width-400, 120, 2*width, height), art.Amber, 200, "the last monk at the right edge")
	d.press("F1")
	demo.await(`^inspector open agent=none running$`)
	d.click(2*(width-200), 2*(86+24))
	demo.await(`^inspector open agent="WaitBlackboardTime" running$`)
	d.click(2*(width-124), 2*18)
	demo.await(`paused update=\d+$`)
	d.click(2*99, 2*17)
	demo.await(`^scene guards$`)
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
	edit(t, filepath.Join(folder, "trees", "boss.yaml"), "type: Sight, with: [Fox], into: Target", "type: Sight, range: 1, with: [Fox], into: Target")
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
