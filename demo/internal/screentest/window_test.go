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
	test(t, d, func(arguments ...string) player {
		demo := start(t, []string{d.variable, "XDG_CACHE_HOME=" + d.cache}, program, arguments...)
		demo.await(`^drawing with OpenGL$`)
		return player{demo, d}
	})
}

const scrubberStart = 497

type launcher func(arguments ...string) player

func inspect(t *testing.T, _ display, launch launcher) {
	demo := launch("-scene", "cooldowns")
	demo.press("F1", `^inspector open agent=none running$`)
	update, err := strconv.Atoi(demo.press("F3", `^inspector open agent=none paused update=(\d+)$`))
	require.NoError(t, err)
	demo.click(451, 226, `^inspector open agent="Cooldown" paused`) // the third monk
	demo.press("F2", `^inspector open agent="AbortingCooldown" paused`)
	for step := 1; step <= 2; step++ {
		assert.Equal(t, strconv.Itoa(update+step), demo.press("F4", `paused update=(\d+)$`))
	}
	assert.Equal(t, strconv.Itoa(update+2), demo.press("F5", `^Saved cooldowns at update (\d+)`), "the game holds its own systems too")
	demo.press("F3", `^inspector open agent="AbortingCooldown" running$`)
	demo.press("3", `^scene cooldowns$`)
	demo.press("F3", `^inspector open agent="AbortingCooldown" paused`)
	demo.press("F1", `^inspector closed$`)
	demo.press("F1", `^inspector open agent="AbortingCooldown" running$`)
	demo.press("1", `^scene guards\ninspector open agent="Aki" running$`)
	demo.press("F3 F2", `^inspector open agent="Goro" paused`) // both in one frame
}

func loadWhileInspecting(t *testing.T, _ display, launch launcher) {
	demo := launch("-inspect")
	saved := demo.press("F5", `^Saved guards at update (\d+)`)
	demo.press("F3", `^inspector open agent="Aki" paused`)
	const onGoro = `^inspector open agent="Goro" paused update=(\d+)$`
	assert.NotEqual(t, saved, demo.press("F2", onGoro))
	assert.Equal(t, saved, demo.press("F9", onGoro))
}

func rewind(t *testing.T, _ display, launch launcher) {
	folder := copyTrees(t)
	demo := launch("-scene", "cooldowns", "-inspect", "-watch", folder)
	assert.NotEqual(t, "0", demo.press("F3", `paused update=(\d+)$`))
	demo.click(scrubberStart, height-14, `paused update=0$`)
	edit(t, filepath.Join(folder, "trees", "cooldowns.yaml"), "time: 700ms", "time: 10ms")
	demo.await(`^Reloaded the trees`)
	demo.press("Next", `paused update=1$`) // the edit outlasts further scrubbing
	demo.click(scrubberStart, height-14, `paused update=0$`)
	for _, update := range []string{"1", "2", "3"} {
		demo.press("F4", "paused update="+update+"$")
	}
	saved := save(t, demo, folder)
	assert.Equal(t, 3, saved.Updates)
	assert.Equal(t, "Nap", stage.Read(saved.First(art.Monk).Agent()).Branch())
}

// save has the demo save, and opens its file.
func save(t *testing.T, demo player, treeFolder string) *stage.Stage {
	demo.press("F5", `^Saved `)
	data, err := os.ReadFile(filepath.Join(demo.display.cache, "kinome", "demo.save"))
	require.NoError(t, err)
	trees, err := scene.LoadTrees(treeFolder)
	require.NoError(t, err)
	saved, err := stage.Load(data, scene.Find, trees)
	require.NoError(t, err)
	return saved
}

func clickTab(t *testing.T, _ display, launch launcher) {
	demo := launch("-scene", "boss")
	demo.click(120, 17, `^scene guards$`)
	assert.False(t, save(t, demo, "").Manual)
}

func doubleScale(t *testing.T, d display, launch launcher) {
	demo := launch("-scene", "cooldowns")
	d.awaitInk(image.Rect(2*width-400, 120, 2*width, height), art.Amber, 200, "the last monk at the right edge")
	demo.press("F1", `^inspector open agent=none running$`)
	demo.click(2*(width-200), 2*(86+24), `^inspector open agent="WaitBlackboardTime" running$`) // the second row of the list
	demo.click(2*(width-124), 2*18, `paused update=\d+$`)
	demo.click(2*99, 2*17, `^scene guards$`)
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

func saveAndLoad(t *testing.T, _ display, launch launcher) {
	first := launch("-scene", "boss")
	first.press("F9", `^Not loaded: there is no save yet`)
	moment := first.press("F5", `^Saved (boss at update \d+)\.$`)
	first.stop()

	second := launch()
	assert.Equal(t, moment, second.press("F9", `^Loaded (.*)\.$`))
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
