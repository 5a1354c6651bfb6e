package chaos

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

const declarations = `
extends: [game]
key-types: {temper: {enum: [calm, wary, wild]}}
keys:
  Temper: temper
  Hint: {type: message<temper>, keep: latest}
  Seen: entity
  Job: entity
  Spot: vec2
  Food: int
  Heard: int
  Mood: {type: float, default: 0.3}
  Room: {type: int, default: 1}
  Rest: cooldown
  Crumbs: {type: list<int>, default: [1, 2]}
  Flock: list<entity>
  Fear: float
  Call: {type: message<int>, ttl: 400ms}
`

// In these snippets, TIME becomes a random time, WAITS an abort mode that waits for its gate, and FOLLOWS one that also aborts itself.
var (
	tasks = []string{
		"type: Push, list: Crumbs, value: $Heard", "type: Pop, list: Crumbs, into: Food", "type: Push, list: Flock, value: $Friend",
		`type: Broadcast, message: Hint, value: "$(if(Alarm, wild, wary))", radius: 5`, "type: WaitForMessage, message: Hint, into: Temper",
		"type: PickNearest, into: Friend, range: 4", "type: RandomPoint, into: Spot, radius: 3",
		"type: Wait, updates: 3", "type: WaitForMessage, message: Call, where: it > Food",
		`type: Wait, time: "$(random(50ms, TIME) + 10ms * Heard)"`, `type: SetKey, key: Mood, value: "$(remap(Food + random(0.0, 1), 0, 5, 1, 0))"`,
		"type: Wait, time: TIME", "type: Wait, time: TIME, deviation: 100ms", "type: Wait, time: TIME", "type: Linger", "type: Yield",
		"type: WaitForMessage, message: Call, into: Heard", "type: FinishWithResult, result: failed",
		"type: SetKey, key: Alarm, value: true", "type: ClearKey, key: Alarm", "type: Add, key: Food, amount: 1",
		"type: SendMessage, message: Call, value: $Food, squad: true", "type: SetTagCooldown, tag: Rest, time: TIME",
	}
	composites = []string{
		"type: UtilitySelector, scores: [0.5, $Fear, $Mood], interval: TIME",
		"type: Selector", "type: Selector", "type: Selector", "type: Sequence", "type: Sequence", "type: Parallel, need: 2", "type: Race",
		"type: RandomSelector", "type: UtilitySelector, scores: [0.5, $Mood, 0.1], margin: 0.1",
	}
	tokens = []string{
		"{type: Token, group: one, size: 1, aborts: WAITS}, {type: Badge, group: one, size: 1}",
		"{type: Token, group: one, size: 1, aborts: WAITS, patience: TIME}, {type: Badge, group: one, size: 1}",
		"{type: Token, group: two, size: 2, aborts: WAITS}, {type: Badge, group: two, size: 2}",
		"{type: Token, entity: Friend, size: 1, aborts: FOLLOWS}, {type: Badge, entity: Friend, size: 1}",
		"{type: Token, entity: Friend, size: 1, aborts: WAITS}, {type: Badge, entity: Friend, size: 1}",
		"{type: Claim, into: Job, with: [Body], range: 3, aborts: FOLLOWS}",
		`{type: Claim, into: Spot, points: [[1, 1], [8, 5]], score: it.x * Food, aborts: WAITS}`,
		"{type: Token, group: any, size: $Room, aborts: WAITS}",
		"{type: Token, group: one, size: 1, not: true, aborts: FOLLOWS}",
	}
	decorators = []string{
		"{type: Resume}", "{type: Resume, within: TIME, reset-on: Friend}", "{type: Loop, count: 3, at-once: true}",
		"{type: ForEach, in: Crumbs, into: Heard}", "{type: ForEach, in: Flock, into: Friend, aborts: WAITS}",
		"{type: OnMessage, message: Call, where: it != Food, restart: true, aborts: WAITS}",
		"{type: RunLimit, count: 2, counts-on: succeeded, resets: on-subtree-entry, aborts: WAITS}",
		"{type: Cooldown, time: TIME, deviation: 100ms, starts-locked: true, aborts: WAITS}",
		"{type: If, expr: Food % 3 / 2 > Mood or Alarm and not Friend, aborts: FOLLOWS}", `{type: Cooldown, time: "$(random(1ms, TIME))", aborts: WAITS}`,
		"{type: If, expr: floor(since(0s) / TIME) % 2 == 0, aborts: FOLLOWS}", "{type: Token, group: sum, size: $(Room + 1), aborts: WAITS}",
		"{type: IsSet, key: Seen, aborts: FOLLOWS}", "{type: If, expr: Temper < wild, aborts: FOLLOWS}",
		"{type: IsSet, key: Alarm, aborts: FOLLOWS}", "{type: IsSet, key: Alarm, not: true, aborts: FOLLOWS}", "{type: IsSet, key: Friend}",
		"{type: Compare, key: Food, op: <, value: 2, aborts: FOLLOWS}", "{type: Cooldown, time: TIME, aborts: WAITS}",
		"{type: TagCooldown, tag: Rest, time: TIME, aborts: WAITS}", "{type: OnMessage, message: Call, into: Heard, aborts: WAITS}",
		"{type: TimeLimit, time: TIME}", "{type: Delay, time: TIME}", "{type: Chance, probability: 0.7}", "{type: Loop, count: 2}",
		"{type: ForceSuccess}", "{type: Invert}",
	}
)

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

type breeder struct {
	*rand.Rand
	nodes int
}

var (
	agentTrees = []string{"Main", "Other"}
	slotTrees  = []string{"Trick", "Stunt"}
)

func randomTrees(seed uint64) string {
	b := &breeder{Rand: rand.New(rand.NewPCG(seed, 1))}
	text := declarations + "trees:\n"
	for _, name := range agentTrees {
		text += fmt.Sprintf("  %s:\n    type: Selector\n    services: [{type: Bomb, interval: TIME}, {type: Meter, key: Fear, while: Alarm, rise: 2, fall: 1},\n", name)
		text += "      {type: Sight, into: Seen, range: 3, half-angle: 70, memory: TIME, last-seen-at: Spot, interval: TIME}]\n    children:\n"
		for range 2 {
			text += "    - " + b.node(b.IntN(3), true) + "\n"
		}
		text += "    - {type: DynamicSubtree, slot: Slot, map: {Food: {type: int, value: 1}}, fresh: true, decorators: [{type: Resume}]}\n    - " + b.node(0, true) + "\n    - {type: Wait, time: 2s}\n"
	}
	for _, name := range slotTrees {
		text += fmt.Sprintf("  %s: %s\n", name, b.node(1, false))
	}
	for strings.Contains(text, "TIME") {
		text = strings.Replace(text, "TIME", fmt.Sprint(50*(1+b.IntN(9)), "ms"), 1)
	}
	return text
}

func (b *breeder) node(depth int, mayHaveGate bool) string {
	fields := oneOf(b.Rand, tasks...)
	if depth > 0 {
		fields = oneOf(b.Rand, composites...)
		gates := fields == "type: Selector" || strings.Contains(fields, "UtilitySelector")
		fields += fmt.Sprintf(", children: [%s, %s, %s]", b.node(b.IntN(depth), gates), b.node(depth-1, gates), b.node(0, gates))
	}
	var attached []string
	for range b.IntN(3) {
		modes := strings.NewReplacer("WAITS", "none", "FOLLOWS", "self")
		if mayHaveGate && b.IntN(4) > 0 {
			modes = strings.NewReplacer("WAITS", "lower-priority", "FOLLOWS", "both")
		}
		attached = append(attached, modes.Replace(oneOf(b.Rand, oneOf(b.Rand, tokens, decorators)...)))
	}
	b.nodes++
	return fmt.Sprintf("{name: n%d, %s, decorators: [%s]}", b.nodes, fields, strings.Join(attached, ", "))
}
