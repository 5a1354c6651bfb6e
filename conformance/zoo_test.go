package conformance

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/nodes"
)

// pinnedGames is how many games, from seed 0 on, the pinned trace has, and how many it takes to use every node.
const pinnedGames = 40

// seeds gives as many seeds without the annex as with it, and a few with expressions.
func seeds(from uint64, count int) (list []uint64) {
	for i := range uint64(count) {
		list = append(list, from+i, annexSeed+from+i)
		if i%4 == 0 {
			list = append(list, expressionSeed+from+i)
		}
	}
	return list
}

func leaveAlone(*zoo) {}

var interruptions = map[string]func(*zoo){"save": (*zoo).saveAndLoad, "rollback": (*zoo).rollBack, "reload": (*zoo).reload}

func TestEveryNodeSurvives(t *testing.T) {
	for name, interrupt := range interruptions {
		t.Run(name, func(t *testing.T) {
			for _, seed := range seeds(0, max(pinnedGames, checks()/10)) {
				plain, interrupted := newZoo(t, seed), newZoo(t, seed)
				requireSameTrace(prefixed{t, seed}, plain.play(leaveAlone), interrupted.play(interrupt))
			}
		})
	}
}

func TestPeersAgreeOnTheChecksum(t *testing.T) {
	const extraLook = 126 // in this game a restore has a closed gate looked at once more
	for _, seed := range seeds(extraLook, max(pinnedGames, checks()/10)/4) {
		sums := func(interrupt func(*zoo)) (list []string) {
			newZoo(t, seed).play(func(z *zoo) {
				interrupt(z)
				list = append(list, fmt.Sprint("update ", z.system.Updates(), ": ", z.checksum()))
			})
			return list
		}
		want := sums(leaveAlone)
		requireSameTrace(prefixed{t, seed}, want, sums((*zoo).rollBack))
		requireSameTrace(prefixed{t, seed}, want, sums((*zoo).saveAndLoad))
		requireSameTrace(prefixed{t, seed}, want, sums((*zoo).reload))
	}
}

// prefixed adds the game's seed to a failure.
type prefixed struct {
	*testing.T
	seed uint64
}

func (p prefixed) Errorf(format string, args ...any) {
	p.T.Errorf("seed %d: %s", p.seed, fmt.Sprintf(format, args...))
}

func TestZooUsesEveryNode(t *testing.T) {
	games := map[string]int{}
	for _, seed := range seeds(0, pinnedGames) {
		z := newZoo(t, seed)
		z.play(leaveAlone)
		for name := range z.ran {
			games[name]++
		}
	}
	require.NotEmpty(t, nodes.Definitions())
	for _, d := range nodes.Definitions() {
		assert.Positive(t, games[d.Name], "%s never runs; add it in zoo_trees_test.go", d.Name)
	}
}

// The hash is the same on every platform. It changes only if the zoo does, or how a node
// behaves, which breaks replays and games between versions: say why in the commit.
func TestPinnedTrace(t *testing.T) {
	for first, want := range map[uint64]string{
		0:              "97b9d16a3cf1aaaac9856aef15b2ef10",
		annexSeed:      "d4ca0170d16011d30ee141416c6e9d87",
		expressionSeed: "f71fa0972007106eb2e2ad65baf5f270",
	} {
		hash := sha256.New()
		for i := range uint64(pinnedGames) {
			fmt.Fprintln(hash, strings.Join(newZoo(t, first+i).play(leaveAlone), "\n"))
		}
		assert.Equal(t, want, fmt.Sprintf("%x", hash.Sum(nil)[:16]), "from seed %d", first)
	}
}
