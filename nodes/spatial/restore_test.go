package spatial_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi/features/transform"

	"github.com/kinome/kinome/internal/testkit"
)

func TestEveryUpdateOfTheTourCanBeReplayed(t *testing.T) {
	testkit.EachRestore(t, func(t *testing.T, keep testkit.Keep) {
		tree := tour(t)
		steady, rewound := startTour(t, tree), startTour(t, tree)
		for range 50 {
			restore, body := keep(rewound.System, tree), transform.Transform.GetValue(rewound.Entry)
			rewound.Advance(3 * testkit.Step)
			transform.Transform.SetValue(rewound.Entry, body)
			restore()
			rewound.Update()
			steady.Update()
			require.Equal(t, transform.Transform.GetValue(steady.Entry), transform.Transform.GetValue(rewound.Entry))
			require.Equal(t, steady.Running(), rewound.Running())
		}
		rewound.ExpectRunning("Idle")
	})
}
