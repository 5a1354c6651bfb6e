package conformance

import (
	"fmt"
	"testing"
)

func TestANeedlessWakeChangesNoChecksum(t *testing.T) {
	const newsLeftOver = 1048611 // in this game a node is entered again before its KeyChanged hook has heard all
	for _, seed := range append(seeds(0, max(pinnedGames, checks()/10)/4), newsLeftOver) {
		sums := func(wake bool) (list []string) {
			z := newZoo(t, seed)
			z.rations = 0 // under a budget, a turn for one agent is a turn less for another
			z.play(func(z *zoo) {
				for a := range z.system.Agents() {
					if wake {
						a.Recheck()
					}
				}
				list = append(list, fmt.Sprint("update ", z.system.Updates(), ": ", z.checksum()))
			})
			return list
		}
		requireSameTrace(prefixed{t, seed}, sums(false), sums(true))
	}
}
