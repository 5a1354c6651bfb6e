// A roguelike whose ogre is all in ogre.yaml. Nothing calls Update: the ogre takes a turn after each of the hero's.
//
// Give the hero's moves as an argument: w, a, s and d walk or strike, and a full stop waits.
package main

import (
	"cmp"
	"embed"
	"flag"
	"fmt"
	"image"
	"log"
	"strings"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes/spatial"
	"github.com/kinome/kinome/treefile"
)

var level = []string{
	"############",
	"#....#.....#",
	"#..........#",
	"#....#.....#",
	"############",
}

type HeroData struct{ Health int }

var (
	Tile = donburi.NewComponentType[image.Point]()
	Hero = donburi.NewComponentType[HeroData](HeroData{Health: 20}).SetName("Hero")

	keys   = bt.NewSchema()
	Health = bt.NewKey(keys, "Health", 10)
	Lair   = bt.NewKey[math.Vec2](keys, "Lair")
)

type Hit struct {
	Victim bt.Key[donburi.Entity] `help:"The hero to hurt."`
	Damage bt.Value[int]          `min:"0" help:"Health taken."`
}

func (h Hit) Execute(c *bt.Context) bt.Result {
	if !c.World().Valid(h.Victim.Get(c)) {
		return bt.Failed
	}
	Hero.Get(c.World().Entry(h.Victim.Get(c))).Health -= h.Damage.Get(c)
	return bt.Succeeded
}

func isWall(x, y int) bool { return level[y][x] == '#' }

//go:embed ogre.yaml
var files embed.FS

func (g *game) newRegistry() *treefile.Registry {
	grid := spatial.NewGrid(spatial.GridOptions{
		Columns: len(level[0]), Rows: len(level), Origin: math.NewVec2(-0.5, -0.5), FourWays: true,
		Solid:  func(x, y int) bool { return isWall(x, y) || image.Pt(x, y) == Tile.GetValue(g.hero) },
		Opaque: isWall,
	})
	body := spatial.XYBody(Tile, func(p *image.Point) (x, y *int) { return &p.X, &p.Y }, nil)

	registry := treefile.NewRegistry()
	registry.Define(grid.Space(body).Definitions()...)
	registry.AddSchema("monster", keys)
	registry.AddComponent("Hero", Hero)
	registry.Add("Hit", "Hurts the hero.", Hit{})
	return registry
}

type game struct {
	hero *donburi.Entry
	ogre bt.Agent
	deed string // the last thing that the ogre did
}

func newGame() (*game, error) {
	world := donburi.NewWorld()
	g := &game{hero: world.Entry(world.Create(Tile, Hero))}
	Tile.SetValue(g.hero, image.Pt(2, 2))
	trees, err := g.newRegistry().Load(files, "ogre.yaml")
	if err != nil {
		return nil, err
	}

	brains := bt.New(world)
	g.ogre = brains.Attach(world.Entry(world.Create(Tile)), trees.MustTree("Ogre"))
	Tile.SetValue(g.ogre.Entry(), image.Pt(10, 1))
	Lair.Set(g.ogre, math.NewVec2(10, 1))
	brains.Trace(func(e bt.Event) {
		if e.Kind == bt.EventEnter && e.Place.HasName() {
			g.deed = e.Place.Name()
		}
	})
	return g, nil
}

// play gives the hero a turn, and then the ogre.
func (g *game) play(way image.Point) {
	switch to := Tile.Get(g.hero).Add(way); {
	case to == Tile.GetValue(g.ogre.Entry()):
		Health.Set(g.ogre, Health.Get(g.ogre)-2)
	case !isWall(to.X, to.Y):
		Tile.SetValue(g.hero, to)
	}
	g.deed = "-"
	if Health.Get(g.ogre) > 0 {
		g.ogre.TakeTurn(time.Second)
	}
}

func (g *game) isOver() bool { return Hero.Get(g.hero).Health <= 0 || Health.Get(g.ogre) <= 0 }

func (g *game) String() string {
	return fmt.Sprintf("hero at %v with %2d, ogre at %-6v with %2d: %s",
		Tile.GetValue(g.hero), Hero.Get(g.hero).Health, Tile.GetValue(g.ogre.Entry()), Health.Get(g.ogre), g.deed)
}

var (
	ways      = map[rune]image.Point{'w': {Y: -1}, 'a': {X: -1}, 's': {Y: 1}, 'd': {X: 1}, '.': {}}
	catalogue = flag.Bool("catalogue", false, "print catalogue.yaml, for the kinome command")
)

func main() {
	flag.Parse()
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	if *catalogue {
		fmt.Printf("%s", g.newRegistry().Catalogue())
		return
	}
	fmt.Println(strings.Join(level, "\n"))
	for _, move := range cmp.Or(flag.Arg(0), "dddd...a.dddd.....") {
		way, ok := ways[move]
		if !ok {
			log.Fatalf("%q is no move; use w, a, s, d or a full stop", move)
		}
		g.play(way)
		fmt.Printf("%c  %v\n", move, g)
		if g.isOver() {
			return
		}
	}
}
