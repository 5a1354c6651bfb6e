package scenario

import (
	"math/rand/v2"
	"reflect"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/internal/lang/catalogue"
)

// crowd is the other agents of a run. What happens to them is random, and the same in every run.
type crowd struct {
	run    *Run
	random *rand.Rand
}

func newCrowd(r *Run) crowd { return crowd{r, rand.New(rand.NewPCG(r.plan.seed, 1))} }

func (c crowd) members() []donburi.Entity { return c.run.entities[c.run.lead+1:] }

// spawn fills the first n places.
func (c crowd) spawn(n int) {
	for i, e := range c.members()[:n] {
		if e == donburi.Null {
			c.run.spawn(c.run.lead+1+i, body{})
		}
	}
}

// stir replaces some members, and gives the others inputs.
func (c crowd) stir() {
	if len(c.members()) == 0 {
		return
	}
	keys := c.run.plan.tree.Schema().Keys()
	for i := c.run.lead + 1; i < len(c.run.entities); i++ {
		switch roll := c.random.IntN(16); {
		case c.run.entities[i] == donburi.Null:
			c.run.spawn(i, body{})
		case roll == 0:
			c.run.system.Remove(c.run.entities[i])
			c.run.entities[i] = donburi.Null
		case roll < 5:
			for _, e := range c.run.plan.events[1+c.random.IntN(max(c.run.plan.updates, 1))] {
				e.give(c.run.agent(i))
			}
		case roll < 11 && len(keys) > 0:
			c.scramble(c.run.agent(i), keys[c.random.IntN(len(keys))])
		}
	}
}

func (c crowd) scramble(a bt.Agent, key bt.AnyKey) {
	value := reflect.New(key.Type()).Elem()
	switch small := c.random.IntN(4); {
	case key.Type() == catalogue.EntityType:
		value.Set(reflect.ValueOf(c.members()[c.random.IntN(len(c.members()))]))
	case key.Type() == catalogue.DurationType:
		value.SetInt(int64(small) * (int64(c.run.plan.step) / 4) * 3 / 2)
	case key.Type() == enum.WordType:
		words := key.(interface{ Words() []string }).Words()
		value.SetString(words[small%len(words)])
	case value.Kind() == reflect.Bool:
		value.SetBool(small < 2)
	case value.CanInt():
		value.SetInt(int64(small))
	case value.CanFloat():
		value.SetFloat(float64(small) / 2)
	}
	key.Assign(a, value.Interface())
}
