package nodes

import (
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// Definitions lists the nodes of this package that files can name, with their
// defaults. [OnExit] is not among them, since it takes a function.
func Definitions() []bt.Definition {
	five := bt.Const(5 * time.Second)
	task, decorator, composite := definer(bt.KindTask), definer(bt.KindDecorator), definer(bt.KindComposite)
	return append([]bt.Definition{
		task(&wait{Time: five}, "Succeeds once a time has passed."),
		task(&waitBlackboardTime{}, "Succeeds once the time in a key has passed."),
		task(&idle{}, "Does nothing until it is aborted."),
		task(&finishWithResult{Result: "succeeded"}, "Finishes at once with a result."),
		task(&setKey{}, "Writes a constant or the value of another key to a key."),
		task(&clearKey{}, "Writes the zero value to a key."),
		task(&add{}, "Adds to a number. An integer stops at the limits of its type."),
		task(&push{}, "Appends a value to a list."),
		task(&pop{}, "Takes the first item from a list. Fails if there is none."),
		task(&remove{}, "Takes every item that equals a value from a list."),
		task(&timestamp{}, "Writes the agent's clock to a key."),
		task(&logTask{Level: "info"}, "Writes a record through log/slog."),
		task(&check{}, "Succeeds at once if a condition passes, and otherwise fails."),
		task(&setTagCooldown{Time: five}, "Starts or extends the cooldown in a key."),

		decorator(&ifTrue{}, "Passes while an expression is true. It observes the keys that the expression reads."),
		decorator(&isSet{}, "Passes while a key holds true, a number other than 0, a live entity or the like."),
		decorator(&compare{Op: Equal}, "Compares a key with a value."),
		decorator(&compareKeys{Op: Equal}, "Compares two keys."),
		decorator(&and{}, "Passes when all of its conditions do."),
		decorator(&or{}, "Passes when one of its conditions does."),
		decorator(&not{}, "Passes when its condition fails."),
		decorator(&hasComponent{}, "Passes while an entity has a component or a tag. It is polled."),
		decorator(&chance{Probability: bt.Const(0.5)}, "Passes each try with a probability."),
		decorator(&cooldown{Time: five}, "Refuses its node for a time after each leaving."),
		decorator(&tagCooldown{Time: five}, "A cooldown kept in a key, which several branches can share."),
		decorator(&setTagCooldownOnExit{Time: five}, "Starts or extends the cooldown in a key when its node is left."),
		decorator(&timeLimit{Time: five}, "Aborts its node, as Failed, once a time has passed."),
		decorator(&delay{Time: bt.Const(time.Second)}, "Enters its node at once, but starts it after a time."),
		decorator(&runLimit{Count: bt.Const(1), Resets: "never"}, "Lets its node be entered a number of times, then refuses it."),
		decorator(&token{Size: bt.Const(1), Patience: bt.Const(defaultPatience)},
			"Lets only so many agents of a group run its node at once. The longest waiter goes next."),
		decorator(&loop{Count: bt.Const(3)}, "Runs its node a number of times, or until a result."),
		decorator(&forEach{}, "Runs its node for each item of a list, until one fails. Refuses it if there is none, and skips entities that are gone."),
		decorator(&resume{Within: bt.Const(bt.Never)}, "After an abort, goes back to where its branch was, and starts the interrupted task again."),
		decorator(&while{}, "Repeats its node while a condition holds, and refuses it if that fails at the start."),
		decorator(&forceSuccess{}, "Turns any result into Succeeded."),
		decorator(&forceFailure{}, "Turns any result into Failed."),
		decorator(&invert{}, "Swaps Succeeded and Failed."),
		decorator(&hold{}, "Keeps a key true while its node is entered."),

		composite(&randomSelector{}, "Tries its children in a random order until one succeeds."),
		composite(&randomSequence{}, "Tries its children in a random order until one fails."),
		composite(&utilitySelector{}, "Runs the child with the highest score, and changes its mind as scores change. A NaN score leaves a child out."),
		composite(&race{}, "Runs its children side by side; the first to finish decides."),
		composite(&ifElse{}, "Runs its first child, then the second if that succeeded, or else the third."),
	}, messageDefinitions()...)
}

func definer(kind bt.Kind) func(prototype interface{ Name() string }, help string) bt.Definition {
	return func(prototype interface{ Name() string }, help string) bt.Definition {
		return bt.Definition{Name: prototype.Name(), Help: help, Kind: kind, Prototype: pointee(prototype).Interface()}
	}
}
