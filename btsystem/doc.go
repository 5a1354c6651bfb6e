// Package btsystem runs Unreal-style behaviour trees as a system of a donburi world.
// It is usually imported as bt.
//
// # How do I…
//
//   - declare what an agent knows? [NewSchema] and [NewKey].
//   - build a tree? [Selector], [Sequence], [Parallel], [Do] and package nodes; then [Compile].
//   - run it? [New] and [System.Update]; give an entity a [Brain], or call [System.Attach].
//   - reach an agent from another system? [AgentOf], and then [Key.Get] or [MemoryOf].
//   - interrupt a branch? Give a condition an abort mode with [Decorator.Aborts].
//   - reuse a tree? [Call] or [Dynamic].
//   - share keys in a group? [System.NewSquad].
//   - finish a task from elsewhere? [Context.Handle].
//   - see what happens? [System.Trace] and [Agent.State], or packages btdebug and inspector.
//   - change a tree while it runs? [System.Reload].
//   - rewind? [System.Snapshot]. Package btsave writes saves.
//
// # Writing nodes
//
// A one-off node is a function: [Do], [If], [Every] or [Choose]. A reusable one is a struct,
// given to [NewTask], [NewDecorator], [NewService] or [NewComposite]. Its exported fields are
// its properties (see [Property]), which all agents share and no hook may write. Its methods
// are its hooks. Each may take a pointer to the agent's own memory, of a type of your choosing,
// after the context; that parameter is left out below, and is valid until the hook returns. A hook that a node lacks costs nothing,
// and one whose name or signature is nearly right is an error from [Compile]. Later releases may
// add hooks, so keep a node's other methods unexported if they take a *Context.
//
// A task:
//
//	Execute(c *Context) Result  starts it (required)
//	Tick(c *Context) Result     goes on with it, from the next update; see Context.WakeAt
//	Abort(c *Context) Result    InProgress takes time over it: Tick then says when it is done
//	Exit(c *Context, r Result)  follows every run
//
// A decorator (Check and ChangeResult must change nothing):
//
//	Check(c *Context) bool                     its condition
//	Enter(c *Context), Exit(c *Context, r Result)
//	Tick(c *Context)                           in each turn while its node is entered
//	Ready(c *Context) bool                     false holds back the start of its entered node
//	ChangeResult(c *Context, r Result) Result
//	Repeat(c *Context, r Result) bool          true runs the node again without leaving it
//	Refused(c *Context)                        its Check has refused a try, or keeps a gate closed
//	StartListening(c *Context), StopListening(c *Context)
//	AbortModes() []AbortMode                   those it allows; the first is the default
//
// A service:
//
//	Run(c *Context) (required), Enter(c *Context), Exit(c *Context, r Result)
//
// A composite has Next, to run one child at a time, or Join, to run them side by side:
//
//	Next(c *Context, previous int, r Result) (child int, result Result)
//	    previous is -1 at the start; give a child and InProgress, or the composite's result
//	Reconsider(c *Context, running int) int
//	    at WakeAt or when an observed key changes; another index aborts the running child
//	Join(c *Context, child int, r Result) Result
//	    a child has ended; give InProgress to go on
//	DropChild(child int) bool                  whether a disabled child can go; see Node.Disabled
//
// Any of them:
//
//	Observes() []AnyKey                      the keys it reads; a Check without this is polled
//	KeyChanged(c *Context, key AnyKey)       one of those changed
//	InitMemory(c *Context, why MemoryInit)
//	Restored(c *Context)                     after a load, rollback, reload or change of slot; see Local
//	Abandoned(c *Context)                    its memory is about to be dropped or overwritten, or a panic has stopped it
//	Compile(k *Compiler) error               validates, and may precompute into unexported fields
//	Name() string, Icon() string, Describe() string   Describe defaults to the properties
//	Values(c *Context, v Verbosity) []string
//	Timer(c *Context) (left, total time.Duration)
//
// # Errors
//
// A bad tree is an error, with every problem at once. Misuse of the API panics, with a message
// that names the mistake. Using an agent that is gone is no mistake: it does nothing.
package btsystem
