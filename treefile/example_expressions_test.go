package treefile_test

import (
	"fmt"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/treefile"
)

type BodyData struct{ Speed float64 }

var (
	Body    = donburi.NewComponentType[BodyData](BodyData{Speed: 3})
	WolfTag = donburi.NewTag()
)

func threat(c *bt.Context, e donburi.Entity) float64 {
	if c.World().Valid(e) && c.World().Entry(e).HasComponent(WolfTag) {
		return 10
	}
	return 0
}

func ExampleRegistry_AddComponent() {
	registry := treefile.NewRegistry()
	registry.AddComponent("Body", Body)
	registry.AddComponent("Wolf", WolfTag)
	treefile.AddFunction1(registry, "threat", "How dangerous an entity is.", threat)

	library, err := registry.Load(fstest.MapFS{"wolf.yaml": {Data: []byte(`
trees:
  Wolf: {type: SetField, field: self.Body.Speed, value: $(self.Body.Speed + threat(self))}
`)}})
	if err != nil {
		panic(err)
	}
	world := donburi.NewWorld()
	system, wolf := bt.New(world), world.Entry(world.Create(Body, WolfTag))
	system.Attach(wolf, library.MustTree("Wolf"))
	system.Update(time.Second)
	fmt.Println(Body.Get(wolf).Speed)
	// Output: 13
}

// An expression of a file, as Go writes it.
func Example_computed() {
	schema := bt.NewSchema()
	Health := bt.NewKey(schema, "Health", 100)
	hurt := bt.Computed("Health < 30", func(c *bt.Context) bool { return Health.Get(c) < 30 }, Health)
	flee := nodes.Idle().Named("Flee").With(nodes.If(hurt).Aborts(bt.Both))

	fmt.Println(bt.MustCompile(schema, flee).Root().Decorators()[0].Description())
	// Output: If: Health < 30
}
