package conformance

import (
	"testing/fstest"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile"
)

// From this seed on, a file with expressions runs beside the annex's tree. Its floats and
// ints end up in keys that the trace has to the bit, so the pinned hash covers its arithmetic.
const expressionSeed = 2 * annexSeed

const zooFile = `
extends: [annex]
trees:
  Keeper:
    type: Parallel
    children:
      - {type: Subtree, tree: Zoo, decorators: [{type: Loop, count: forever}]}
      - type: Selector
        decorators: [{type: Loop, count: forever}]
        children:
          - type: Subtree
            tree: Pace
            map: {Speed: "$(Food * Mood + random(0.1, 0.9))", Span: "$(Nap * Mood + 1ms * Heard)"}
            decorators:
              - {type: If, expr: "Food / 3 > Mood or Alarm and not Friend.Striped", aborts: both}
              - {type: Cooldown, time: "$(random(100ms, 400ms))"}
          - type: SetKey
            key: Food
            value: "$((Food * 3000000000 * 5 + Crumbs[Heard] + round(Mood * 1e19) % 7 + random(0, 3)) % 4)"
            decorators:
              - {type: If, expr: since(Stamp) > 300ms and len(Crumbs) > 1, aborts: lower-priority}
              - {type: Cooldown, time: 200ms}
          - type: Wait
            time: "$(random(50ms, Nap * 2))"
            decorators: [{type: If, expr: self.Striped or Heard in Crumbs, interval: 300ms, aborts: self}]
  Pace:
    keys: {Speed: float, Span: duration}
    root:
      type: Sequence
      children:
        - {type: Wait, time: $Span, decorators: [{type: If, expr: Speed < 2.5, aborts: self}]}
        - type: SetKey
          key: Mood
          value: "$(remap(lerp(Mood, Speed, 0.37) * Mood + length(vec(Speed, Fear) * Mood + vec(0.1, 0.7)), 0.3, 3.1, 0.9, 0.1))"
`

// withExpressions wraps the animals' tree in the file's.
func withExpressions(trees []*bt.Tree) []*bt.Tree {
	trees[0] = loadWithAnnex(zooFile, trees[0])
	return trees
}

// loadWithAnnex gives the tree Keeper of a file, which may call others.
func loadWithAnnex(text string, others ...*bt.Tree) *bt.Tree {
	registry := treefile.NewRegistry()
	registry.AddSchema("annex", annexKeys)
	registry.AddComponent("Striped", striped)
	for _, tree := range others {
		registry.AddTree(tree)
	}
	library, err := registry.Load(fstest.MapFS{"zoo.yaml": {Data: []byte(text)}})
	if err != nil {
		panic(err)
	}
	return library.MustTree("Keeper")
}
