package scene

import (
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// The keys that the game's own code uses. Tree files extend these schemas and add the rest.
var (
	actorKeys = bt.NewSchema()
	// Acting is held while an agent strikes, rings or winds up.
	Acting = bt.NewKey[bool](actorKeys, "Acting")

	fighterKeys = bt.NewSchema(actorKeys)
	// Health is a fighter's hearts.
	Health = bt.NewKey[int](fighterKeys, "Health")
	// Target is the fox, while a fighter knows where it is.
	Target = bt.NewKey[donburi.Entity](fighterKeys, "Target")

	watchKeys = bt.NewSchema() // shared by the squad
	// Alarm is set from a sighting until a search finds nothing.
	Alarm = bt.NewKey[bool](watchKeys, "Alarm")
	_     = bt.NewKey[dmath.Vec2](watchKeys, "AlarmAt") // only trees use it

	sentryKeys = bt.NewSchema(fighterKeys, watchKeys)
	beat       = bt.NewKey[*bt.Tree](sentryKeys, "Beat")
	// Suspicion rises from 0 to 1 while a guard sees the fox.
	Suspicion = bt.NewKey[float64](sentryKeys, "Suspicion")
	// Only a fresh noise is worth a look, and only the latest.
	noise = nodes.LimitMessages(sentryKeys, nodes.NewMessage[dmath.Vec2](sentryKeys, "Noise"), nodes.MessageLimits{KeepLatest: true, TTL: 2 * time.Second})

	bossKeys = bt.NewSchema(fighterKeys)
	// Aim is the centre of the circle that the next blast hits.
	Aim = bt.NewKey[dmath.Vec2](bossKeys, "Aim")
	// Reach is that circle's radius.
	Reach = bt.NewKey[float64](bossKeys, "Reach")
	// Dizzy is held during a stun.
	Dizzy = bt.NewKey[bool](bossKeys, "Dizzy")
	stun  = nodes.NewMessage[nodes.Pulse](bossKeys, "Stun")

	leverKeys = bt.NewSchema() // shared by the squad
	// Lever is the switch that the monks watch.
	Lever = bt.NewKey[bool](leverKeys, "Lever")

	monkKeys = bt.NewSchema(actorKeys, leverKeys)
	// Asleep is held during a nap.
	Asleep = bt.NewKey[bool](monkKeys, "Asleep")
	// Bell is where a monk stands to ring.
	Bell = bt.NewKey[dmath.Vec2](monkKeys, "Bell")
	bed  = bt.NewKey[dmath.Vec2](monkKeys, "Bed")

	fireflyKeys = bt.NewSchema()
	// Startled is set by the fox coming near, and cleared by the firefly once it is away.
	Startled = bt.NewKey[bool](fireflyKeys, "Startled")
	threat   = bt.NewKey[dmath.Vec2](fireflyKeys, "Threat")
)
