package scenario

import (
	"math/rand/v2"
	"reflect"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
)

// crowd is the other agents of a stage. What happens to them is random, and the same in every run.
type crowd struct {
	*stage
	random *rand.Rand
}

func newCrowd(s *stage) crowd { return crowd{s, rand.New(rand.NewPCG(s.file.seed, 1))} }

func (c crowd) members() []donburi.Entity { return c.entities[c.lead+1:] }

// spawn fills the first n places.
func (c crowd) spawn(n int) {
	for i, e := range c.members()[:n] {
		if e == donburi.Null {
			c.stage.spawn(c.lead + 1 + i)
		}
	}
}

// stir replaces some members, and gives the others inputs.
func (c crowd) stir() {
	if len(c.members()) == 0 {
		return
	}
	keys := c.file.tree.Schema().Keys()
	for i := c.lead + 1; i < len(c.entities); i++ {
		switch roll := c.random.IntN(16); {
		case c.entities[i] == donburi.Null:
			c.stage.spawn(i)
		case roll == 0:
			c.system.Remove(c.entities[i])
			c.entities[i] = donburi.Null
		case roll < 5:
			for _, e := range c.file.events[1+c.random.IntN(c.file.updates)] {
				e.give(c.agent(i))
			}
		case roll < 11 && len(keys) > 0:
			c.scramble(c.agent(i), keys[c.random.IntN(len(keys))])
		}
	}
}

func (c crowd) scramble(a bt.Agent, key bt.AnyKey) {
	value := reflect.New(key.Type()).Elem()
	switch small := c.random.IntN(4); {
	case key.Type() == catalogue.EntityType:
		value.Set(reflect.ValueOf(c.members()[c.random.IntN(len(c.members()))]))
	case key.Type() == catalogue.DurationType:
		value.SetInt(int64(small) * (int64(c.file.step) / 4) * 3 / 2)
	case value.Kind() == reflect.Bool:
		value.SetBool(small < 2)
	case value.CanInt():
		value.SetInt(int64(small))
	case value.CanFloat():
		value.SetFloat(float64(small) / 2)
	}
	key.Assign(a, value.Interface())
}
