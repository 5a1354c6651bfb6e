package nodes

import (
	"fmt"
	"math"
	"reflect"

	bt "github.com/kinome/kinome/btsystem"
)

// Number is a type of key that [Add] can add to, durations included.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// Add is a task that adds an amount to a key, and succeeds. An integer stops
// at the limits of its type instead of wrapping round.
func Add[T Number](key bt.Key[T], amount T) bt.Node {
	return bt.NewTask(add{Key: key, Amount: bt.Const(amount)})
}

// AddFrom is an [Add] that takes the amount from another key.
func AddFrom[T Number](key, amount bt.Key[T]) bt.Node {
	return bt.NewTask(add{Key: key, Amount: bt.From(amount)})
}

type add struct {
	Key    bt.AnyKey   `key:"read,written" help:"The key to add to: a number or a duration."`
	Amount bt.AnyValue `help:"What to add; negative to subtract. It has the type of the key."`

	integer bt.Key[int]
	float   bt.Key[float64]
}

// sums holds a variable of each type that is added to, so that adding allocates nothing.
type sums map[reflect.Type]reflect.Value

func (s *sums) of(t reflect.Type) reflect.Value {
	if *s == nil {
		*s = sums{}
	}
	sum, ok := (*s)[t]
	if !ok {
		sum = reflect.New(t).Elem()
		(*s)[t] = sum
	}
	return sum
}

// Reset keeps the variables over a rollback: they hold no state.
func (*sums) Reset() {}

func (*add) Name() string       { return "Add" }
func (*add) Icon() string       { return "counter" }
func (a *add) Describe() string { return fmt.Sprintf("%v to %v", a.Amount, a.Key) }

func (a *add) Compile(*bt.Compiler) error {
	if !isNumber(a.Key.Type()) {
		return fmt.Errorf("key %q has type %v; use a number or a duration", a.Key.Name(), a.Key.Type())
	}
	a.integer, _ = bt.As[int](a.Key)
	a.float, _ = bt.As[float64](a.Key)
	return checkSameType(a.Key, a.Amount)
}

func (a *add) Execute(c *bt.Context) bt.Result {
	switch { // the usual types need no reflection
	case a.integer != bt.Key[int]{}:
		a.integer.Set(c, int(addWithin(int64(a.integer.Get(c)), int64(*a.Amount.Peek(c).(*int)), math.MaxInt)))
	case a.float != bt.Key[float64]{}:
		a.float.Set(c, a.float.Get(c)+*a.Amount.Peek(c).(*float64))
	default:
		a.addAnyNumber(c)
	}
	return bt.Succeeded
}

func (a *add) addAnyNumber(c *bt.Context) {
	value, amount := pointee(a.Key.Peek(c)), pointee(a.Amount.Peek(c))
	sum := bt.Local[sums](c.System()).of(value.Type())
	unusedBits := 64 - value.Type().Bits()
	switch {
	case sum.CanInt():
		sum.SetInt(addWithin(value.Int(), amount.Int(), math.MaxInt64>>unusedBits))
	case sum.CanUint():
		sum.SetUint(value.Uint() + min(amount.Uint(), math.MaxUint64>>unusedBits-value.Uint()))
	default:
		sum.SetFloat(value.Float() + amount.Float())
	}
	a.Key.Assign(c, sum.Addr().Interface())
}

func addWithin(value, amount, highest int64) int64 {
	if amount > 0 {
		return min(value, highest-amount) + amount
	}
	return max(value, -highest-1-amount) + amount
}

func (a *add) Values(c *bt.Context, v bt.Verbosity) []string {
	return withDetails(c, v, keyValues(c, a.Key), a.Amount.Key())
}
