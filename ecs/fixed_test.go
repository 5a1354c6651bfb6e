package btecs_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	bt "github.com/kinome/kinome/btsystem"
	btecs "github.com/kinome/kinome/ecs"
	"github.com/kinome/kinome/internal/testkit"
)

func TestFixedStepsAndHonoursThePause(t *testing.T) {
	game := ecs.NewECS(donburi.NewWorld())
	s := bt.New(game.World)
	game.AddSystem(btecs.Fixed(s, time.Second))
	game.Update()
	game.Pause()
	game.Update()
	assert.Equal(t, 1, s.Updates())
	game.Resume()
	game.Update()
	assert.Equal(t, 2*time.Second, s.Now().Round(time.Microsecond))
	assert.Zero(t, testkit.Allocations(game.Update))
}

func TestMisuseIsNamed(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	for mistake, misuse := range map[string]func(){
		"needs a system":          func() { btecs.Fixed(nil, time.Second) },
		"a step above zero":       func() { btecs.Fixed(s, 0) },
		"another world":           ecs.NewECS(donburi.NewWorld()).AddSystem(btecs.Fixed(s, time.Second)).Update,
		"needs a component type;": func() { btecs.RunComponent[WalkData]("", nil, nil) },
		"reads its field":         func() { btecs.Mirror(number, Walk, nil) },
		"needs an event type":     func() { btecs.Publish[Damage]("", nil, nil) },
		"a route function":        func() { btecs.Forward(s, DamageEvent, hurt, nil) },
	} {
		t.Run(mistake, func(t *testing.T) {
			defer func() { assert.Contains(t, recover(), mistake) }()
			misuse()
		})
	}
}
