package inspector

import (
	"image"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"

	"github.com/kinome/kinome/inspector/internal/fixture"
)

func TestClosedCostsNothing(t *testing.T) {
	game := fixture.New()
	guard := game.Spawn(fixture.Guard())
	i, screen := New(game.System, Options{Scale: 1}), ebiten.NewImage(1280, 720)
	assertFree := func(when string) {
		// One run of many ticks, since AllocsPerRun rounds down.
		assert.Zero(t, testing.AllocsPerRun(1, func() {
			for range 100 {
				i.Update()
				if !i.Holding() && !i.HasMouse() && !i.HasKeyboard() && i.Bounds().Empty() {
					game.Update(fixture.Step)
				}
				i.Draw(screen)
				i.DrawFinal(screen, ebiten.GeoM{})
			}
		}), when)
		assert.False(t, i.model.Recording(), when)
	}
	assertFree("when new")
	i.Select(guard)
	assertFree("with an agent")
	i.Open()
	i.Update()
	i.Draw(screen)
	i.model.Pause()
	assert.True(t, i.model.Recording())
	i.Close()
	assertFree("after use")
	assert.Equal(t, 600, game.Updates())
}

func TestBoundsAreInTheGamesCoordinates(t *testing.T) {
	i := New(fixture.New().System, Options{Scale: 2})
	i.Open()
	i.Draw(ebiten.NewImage(2000, 1000))
	assert.Equal(t, image.Rect(760, 0, 2000, 1000), i.Bounds())

	var fivefold ebiten.GeoM
	fivefold.Scale(5, 5)
	i.DrawFinal(ebiten.NewImage(2000, 1000), fivefold)
	assert.Equal(t, image.Rect(152, 0, 400, 200), i.Bounds())
}

func TestAutomaticScale(t *testing.T) {
	var browser image.Point
	for _, c := range []struct {
		screen, window image.Point
		device, want   float64
	}{
		{image.Pt(1280, 720), image.Pt(1280, 720), 1, 1},
		{image.Pt(1280, 720), image.Pt(1280, 720), 2, 1},
		{image.Pt(2560, 1440), image.Pt(1280, 720), 2, 2},
		{image.Pt(1921, 1081), image.Pt(1280, 720), 1.5, 1.5},
		{image.Pt(3840, 2160), image.Pt(1280, 720), 1, 3},
		{image.Pt(640, 480), image.Pt(1280, 960), 1, 1},
		{image.Pt(320, 240), image.Pt(960, 720), 2, tinyScale},
		{image.Pt(2560, 1440), browser, 2, 2},
		{image.Pt(640, 480), browser, 2, 1},
	} {
		assert.Equal(t, c.want, automaticScale(c.screen, c.window, c.device), "%+v", c)
	}
}

func TestATouchpadInABrowserScrollsByFractions(t *testing.T) {
	assert.Equal(t, 0.02, notches(2, "js"))
	assert.Equal(t, -1.0, notches(-100, "js"))
	assert.Equal(t, 1.0, notches(1, "linux"))
}

func TestKeysKeepTheirDefaultsUnlessGiven(t *testing.T) {
	keys := Hotkeys{Toggle: []ebiten.Key{ebiten.KeyA}, Pause: []ebiten.Key{}}.withDefaults()
	assert.Equal(t, []ebiten.Key{ebiten.KeyA}, keys.Toggle)
	assert.Empty(t, keys.Pause)
	assert.Equal(t, []ebiten.Key{ebiten.KeyF4}, keys.Step)
}

func TestMisusePanics(t *testing.T) {
	s := fixture.New().System
	for message, misuse := range map[string]func(){
		"New needs a system; make one with btsystem.New":                                                 func() { New(nil) },
		"New takes one Options at most":                                                                  func() { New(s, Options{}, Options{}) },
		"Options.History is -1; give a number of events, or 0 for the default":                           func() { New(s, Options{History: -1}) },
		"Options.Scale is NaN; give a positive number, or 0 for automatic":                               func() { New(s, Options{Scale: math.NaN()}) },
		"Select was given an agent of another system; call MoveTo first, or make one Inspector for each": func() { New(s).Select(fixture.New().Spawn(fixture.Guard())) },
	} {
		assert.PanicsWithValue(t, "inspector: "+message, misuse)
	}
}
