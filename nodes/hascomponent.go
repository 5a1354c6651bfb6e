package nodes

import (
	"fmt"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
)

// HasComponent is a condition that passes while the agent's entity has a
// component or a tag. Given a key, it looks at the entity in that key instead,
// and fails if there is none. donburi tells nobody when components come and go,
// so as an observer it is polled. Files name the component as it is registered, or by its donburi name.
func HasComponent(component donburi.IComponentType, entity ...bt.Key[donburi.Entity]) bt.Decorator {
	d := hasComponent{component: component}
	if component != nil {
		d.Component = component.Name()
	}
	if key, ok := optional("HasComponent's key", entity); ok {
		d.Entity = key
	}
	return bt.NewDecorator(d)
}

type hasComponent struct {
	Component string    `help:"The name that the component or tag is registered by, or else donburi's."`
	Entity    bt.AnyKey `bt:",optional" accepts:"entity" help:"The key that holds the entity to look at. Absent for the agent's own."`
	component donburi.IComponentType
}

func (*hasComponent) Name() string { return "HasComponent" }
func (*hasComponent) Icon() string { return "tag" }

func (d *hasComponent) Describe() string {
	if d.Entity == nil {
		return d.Component
	}
	return fmt.Sprintf("%v has %s", d.Entity, d.Component)
}

func (d *hasComponent) Compile(*bt.Compiler) error {
	if err := checkOptionalKey("entity", d.Entity); err != nil || d.component != nil {
		return err
	}
	var named []donburi.IComponentType
	for _, component := range donburi.AllComponentTypes() {
		if d.Component != "" && component.Name() == d.Component {
			named = append(named, component)
		}
	}
	if len(named) != 1 {
		return fmt.Errorf("%d component types of this program are named %q; give exactly one that name, with SetName or NewTag",
			len(named), d.Component)
	}
	d.component = named[0]
	return nil
}

func (d *hasComponent) Check(c *bt.Context) bool {
	entity := c.Entity()
	if d.Entity != nil {
		entity = *d.Entity.Peek(c).(*donburi.Entity)
	}
	world := c.World()
	return world.Valid(entity) && world.Entry(entity).HasComponent(d.component)
}

func (d *hasComponent) Values(c *bt.Context, v bt.Verbosity) []string {
	return withDetails(c, v, []string{fmt.Sprintf("%s: %t", d.Component, d.Check(c))}, d.Entity)
}
