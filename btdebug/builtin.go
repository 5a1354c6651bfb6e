package btdebug

import (
	"cmp"
	"fmt"
	"math"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// builtinIcons holds the built-in types whose behaviour this package knows. A game's type or function may bear
// one of their names, so the icon has to agree too.
var builtinIcons = map[string]string{
	"Selector": "selector", "Sequence": "sequence", "Parallel": "parallel", "SimpleParallel": "parallel",
	"RandomSelector": "dice", "RandomSequence": "dice", "Race": "flag", "IfElse": "branch",

	"Wait": "clock", "WaitBlackboardTime": "clock", "Idle": "pause", "FinishWithResult": "flag", "SetKey": "key",
	"ClearKey": "key", "Add": "counter", "Timestamp": "clock", "Log": "note", "SetTagCooldown": "lock",

	"IsSet": "eye", "Compare": "scale", "CompareKeys": "scale", "Chance": "dice", "Cooldown": "lock",
	"TagCooldown": "lock", "SetTagCooldownOnExit": "lock", "TimeLimit": "hourglass", "Delay": "clock",
	"RunLimit": "counter", "Token": "token", "Loop": "loop", "Hold": "pin",
	"ForceSuccess": "check", "ForceFailure": "cross", "Invert": "swap",
}

// builtin gives the type of a built-in that this package knows, and "" for any other place.
func builtin(p *bt.Place) string {
	if icon, ok := builtinIcons[p.Type()]; ok && icon == p.Icon() || isStub(p) {
		return p.Type()
	}
	return ""
}

// isStub reports whether a file has a Stub task here, whose properties say how long it runs.
func isStub(p *bt.Place) bool { return p.Type() == "Stub" && p.Property("end-turn") != nil }

func isCooldown(d *bt.Place) bool { return builtin(d) == "Cooldown" || builtin(d) == "TagCooldown" }

// canRefuse reports whether a decorator may fail when its node is tried.
func canRefuse(d *bt.Place) bool { return isCondition(d) && builtin(d) != "TimeLimit" }

// loopsForever reports whether a decorator is a Loop with no limit on its count.
func loopsForever(d *bt.Place) bool {
	count, isConstant := d.Property("count").(int)
	return builtin(d) == "Loop" && isConstant && count >= math.MaxInt32
}

// resultProperty gives the result that a property names, if any.
func resultProperty(p *bt.Place, name string) results {
	switch fmt.Sprint(p.Property(name)) {
	case bt.Succeeded.String():
		return succeeds
	case bt.Failed.String():
		return fails
	}
	return none
}

// neverEnds reports whether a task surely runs until it is aborted.
func neverEnds(task *bt.Place) bool {
	switch builtin(task) {
	case "Idle":
		return true
	case "Wait":
		return task.Property("time") == bt.Never
	case "Stub":
		after, _ := task.Property("after").(*time.Duration)
		return after != nil && *after == bt.Never
	}
	return false
}

// taskResults gives the results with which a task may end by itself.
func taskResults(task *bt.Place) results {
	switch {
	case neverEnds(task):
		return none
	case builtin(task) != "" && !isStub(task): // a Stub's results are a test's input, not the tree's design
		return cmp.Or(resultProperty(task, "result"), succeeds)
	}
	return either
}
