package btsystem

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"
	"unsafe"

	"github.com/kinome/kinome/internal/base/spelling"
	"github.com/kinome/kinome/internal/base/values"
)

// hooks are a node's methods, with the receiver and the memory bound. One that it lacks is nil.
type hooks struct {
	// These are the hottest hooks again, to be called on receiver with no closure in between. Each is nil if its hook takes other arguments.
	receiver   pointer
	directTick func(receiver pointer, c *Context, memory pointer) Result
	bareTick   func(receiver pointer, c *Context) Result

	tick, execute, abort func(*Context) Result
	check, ready         func(*Context) bool
	enter, run, refused  func(*Context)
	startListening       func(*Context)
	stopListening        func(*Context)
	restored, abandoned  func(*Context)
	exit                 func(*Context, Result)
	changeResult         func(*Context, Result) Result
	repeat               func(*Context, Result) bool
	next                 func(*Context, int, Result) (int, Result)
	join                 func(*Context, int, Result) Result
	reconsider           func(*Context, int) int
	keyChanged           func(*Context, AnyKey)
	initMemory           func(*Context, MemoryInit)
	values               func(*Context, Verbosity) []string
	timer                func(*Context) (left, total time.Duration)
}

// hookRule says which kinds of node may have a method, and how it is called.
type hookRule struct {
	name  string
	kinds []Kind
	// signature lacks the receiver and the memory.
	signature reflect.Type
	bind      func(h *hooks, m method)
	omit      func(h *hooks)
	// isOptional is for a hook that is newer than some games' nodes: a method that only resembles it is no mistake.
	isOptional bool
}

var (
	tasks      = []Kind{KindTask}
	decorators = []Kind{KindDecorator}
	composites = []Kind{KindComposite}
	allKinds   = []Kind{KindTask, KindComposite, KindDecorator, KindService}
)

func rule[F any](name string, kinds []Kind, bind func(method) F, field func(*hooks) *F) hookRule {
	var none F
	return hookRule{
		name: name, kinds: kinds, signature: reflect.TypeFor[F](),
		bind: func(h *hooks, m method) { *field(h) = bind(m) },
		omit: func(h *hooks) { *field(h) = none },
	}
}

func optional(r hookRule) hookRule {
	r.isOptional = true
	return r
}

// static is the rule of a method that needs no agent, and is found by a type assertion.
func static[F any](name string, kinds []Kind) hookRule {
	return hookRule{name: name, kinds: kinds, signature: reflect.TypeFor[F]()}
}

type (
	action       = func(*Context)
	question     = func(*Context) bool
	taskHook     = func(*Context) Result
	resultAction = func(*Context, Result)
)

var hookRules = []hookRule{
	rule("Execute", tasks, bindGet[Result], func(h *hooks) *taskHook { return &h.execute }),
	rule("Tick", tasks, bindGet[Result], func(h *hooks) *taskHook { return &h.tick }),
	rule("Abort", tasks, bindGet[Result], func(h *hooks) *taskHook { return &h.abort }),
	rule("Exit", []Kind{KindTask, KindDecorator, KindService}, bindTell[Result], func(h *hooks) *resultAction { return &h.exit }),
	rule("Enter", []Kind{KindDecorator, KindService}, bindDo, func(h *hooks) *action { return &h.enter }),
	rule("Run", []Kind{KindService}, bindDo, func(h *hooks) *action { return &h.run }),
	rule("Tick", decorators, bindDo, func(h *hooks) *action { return &h.run }),
	rule("Check", decorators, bindGet[bool], func(h *hooks) *question { return &h.check }),
	rule("Ready", decorators, bindGet[bool], func(h *hooks) *question { return &h.ready }),
	rule("Refused", decorators, bindDo, func(h *hooks) *action { return &h.refused }),
	rule("StartListening", decorators, bindDo, func(h *hooks) *action { return &h.startListening }),
	rule("StopListening", decorators, bindDo, func(h *hooks) *action { return &h.stopListening }),
	rule("ChangeResult", decorators, bindAsk[Result, Result], func(h *hooks) *func(*Context, Result) Result { return &h.changeResult }),
	rule("Repeat", decorators, bindAsk[Result, bool], func(h *hooks) *func(*Context, Result) bool { return &h.repeat }),
	rule("Next", composites, bindNext, func(h *hooks) *func(*Context, int, Result) (int, Result) { return &h.next }),
	rule("Join", composites, bindJoin, func(h *hooks) *func(*Context, int, Result) Result { return &h.join }),
	rule("Reconsider", composites, bindAsk[int, int], func(h *hooks) *func(*Context, int) int { return &h.reconsider }),
	rule("KeyChanged", allKinds, bindTell[AnyKey], func(h *hooks) *func(*Context, AnyKey) { return &h.keyChanged }),
	rule("InitMemory", allKinds, bindTell[MemoryInit], func(h *hooks) *func(*Context, MemoryInit) { return &h.initMemory }),
	rule("Restored", allKinds, bindDo, func(h *hooks) *action { return &h.restored }),
	optional(rule("Abandoned", allKinds, bindDo, func(h *hooks) *action { return &h.abandoned })),
	rule("Values", allKinds, bindAsk[Verbosity, []string], func(h *hooks) *func(*Context, Verbosity) []string { return &h.values }),
	rule("Timer", allKinds, bindTimer, func(h *hooks) *func(*Context) (time.Duration, time.Duration) { return &h.timer }),
	static[func() []AnyKey]("Observes", allKinds),
	static[func() []AbortMode]("AbortModes", decorators),
	static[func(*Compiler) error]("Compile", allKinds),
	static[func() string]("Name", allKinds),
	static[func() string]("Icon", allKinds),
	static[func() string]("Describe", allKinds),
}

// class is what one Go type offers as one kind of node.
type class struct {
	memory   *values.Type
	methods  []classMethod
	problems []fault
}

type classMethod struct {
	rule      *hookRule
	code      unsafe.Pointer
	hasMemory bool
}

type classKey struct {
	pointer reflect.Type
	kind    Kind
}

var (
	classes     sync.Map
	contextType = reflect.TypeFor[*Context]()
)

func classOf(pointer reflect.Type, kind Kind) *class {
	if found, ok := classes.Load(classKey{pointer, kind}); ok {
		return found.(*class)
	}
	c := &class{}
	for i := range pointer.NumMethod() {
		c.add(pointer.Method(i), kind)
	}
	classes.Store(classKey{pointer, kind}, c)
	return c
}

func (c *class) add(m reflect.Method, kind Kind) {
	at := slices.IndexFunc(hookRules, func(r hookRule) bool { return r.name == m.Name && slices.Contains(r.kinds, kind) })
	if at < 0 {
		c.suspect(m, kind)
		return
	}
	r := &hookRules[at]
	in, out := slices.Collect(m.Type.Ins())[1:], slices.Collect(m.Type.Outs())
	hasMemory := r.bind != nil && len(in) == r.signature.NumIn()+1 && in[1].Kind() == reflect.Pointer
	var memory *values.Type
	if hasMemory {
		memory = values.Of(in[1].Elem())
		in = slices.Delete(in, 1, 2)
	}
	fits := !m.Type.IsVariadic() && slices.Equal(in, slices.Collect(r.signature.Ins())) && slices.Equal(out, slices.Collect(r.signature.Outs()))
	switch {
	case !fits && r.isOptional:
	case !fits:
		c.problems = append(c.problems, fault{"its method " + m.Name + " has the wrong signature for a hook", "write " + r.usage()})
	case hasMemory && c.memory != nil && c.memory != memory:
		c.problems = append(c.problems, fault{
			fmt.Sprintf("its hook %s takes memory of type %s, and another takes %s", m.Name, memory.Go, c.memory.Go),
			"use one memory type in all hooks",
		})
	default:
		if hasMemory {
			c.memory = memory
		}
		code := m.Func.Interface()
		c.methods = append(c.methods, classMethod{r, (*[2]unsafe.Pointer)(unsafe.Pointer(&code))[1], hasMemory})
	}
}

// suspect reports a method that looks meant as a hook, and would silently not be one.
func (c *class) suspect(m reflect.Method, kind Kind) {
	if m.Type.NumIn() < 2 || m.Type.In(1) != contextType {
		return
	}
	bare := strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(m.Name, "On"), "Task"), "Node")
	if bare == "Update" { // its name in most other libraries
		bare = map[Kind]string{KindTask: "Tick", KindDecorator: "Tick", KindService: "Run"}[kind]
	}
	var own []string
	for _, r := range hookRules {
		if r.bind != nil && !r.isOptional && slices.Contains(r.kinds, kind) {
			own = append(own, r.name)
		}
	}
	if slices.ContainsFunc(hookRules, func(r hookRule) bool { return r.name == m.Name }) {
		c.problems = append(c.problems, fault{
			fmt.Sprintf("its method %s is no hook of a %s", m.Name, kind),
			"rename it, or use one of " + strings.Join(own, ", "),
		})
		return
	}
	for _, name := range own {
		if spelling.Distance(strings.ToLower(bare), strings.ToLower(name)) <= 1+len(name)/7 {
			c.problems = append(c.problems, fault{
				fmt.Sprintf("its method %s is nearly the hook %s", m.Name, name),
				"name it " + name + ", or make it unexported if it is no hook",
			})
			return
		}
	}
}

func (r *hookRule) usage() string {
	text := strings.ReplaceAll(strings.TrimPrefix(r.signature.String(), "func"), "btsystem.", "bt.")
	if r.bind == nil {
		return r.name + text
	}
	return r.name + strings.Replace(text, "*bt.Context", "*bt.Context, *Memory", 1) + ", where the memory is optional"
}
