package inspector_test

import (
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector"
	"github.com/kinome/kinome/nodes"
)

type Game struct {
	brains    *bt.System
	inspector *inspector.Inspector
}

func NewGame(brains *bt.System) *Game {
	return &Game{brains: brains, inspector: inspector.New(brains)}
}

func (g *Game) Update() error {
	g.inspector.Update()
	if !g.inspector.Holding() {
		g.brains.Update(time.Second / 60) // and the game's other systems
	}
	return nil
}

func (g *Game) Draw(screen *ebiten.Image) {
	// Draw the world first.
	g.inspector.Draw(screen)
}

func Example() {
	world := donburi.NewWorld()
	brains := bt.New(world)
	tree := bt.MustCompile(bt.NewSchema(), nodes.Wait(time.Second).Named("Sentry"))
	sentry := brains.Attach(world.Entry(world.Create(donburi.NewTag())), tree)

	game := NewGame(brains) // for ebiten.RunGame, once it has a Layout
	game.inspector.Select(sentry)
	game.inspector.Open() // as F1 does
	_ = game.Update()
	fmt.Println(game.inspector)

	brains.Remove(sentry.Entity())
	_ = game.Update()
	fmt.Println(game.inspector)
	// Output:
	// open agent="Sentry #1" running
	// open agent="Sentry #1" gone running
}

type PixelGame struct{ inspector *inspector.Inspector }

func (g *PixelGame) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, geoM ebiten.GeoM) {
	ebiten.DefaultDrawFinalScreen(screen, offscreen, geoM)
	g.inspector.DrawFinal(screen, geoM)
}

// A game with a 320×240 screen draws the inspector in DrawFinalScreen, and not in Draw.
func ExampleInspector_DrawFinal() {
	var _ ebiten.FinalScreenDrawer = &PixelGame{inspector.New(bt.New(donburi.NewWorld()))}
}
