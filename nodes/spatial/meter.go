package spatial

import (
	"errors"
	"fmt"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// MeterOptions adjust a [Meter].
type MeterOptions struct {
	// While says when it rises; otherwise it falls. The zero Value is always.
	While bt.Value[bool]
	// Rise and Fall are the amounts that it changes by in a second.
	Rise, Fall bt.Value[float64]
	// Min and Max are where it stops. The zero Value of Max is 1.
	Min, Max bt.Value[float64]

	_ [0]func() // not comparable, so that fields of any type can be added
}

// Meter is a service that raises a key at one rate while a condition holds, and lowers it at another while it does
// not, as suspicion or hunger does. Only time in which its node is entered counts. The key moves in steps, at the
// service's interval, and others may write it too. While it stands at a limit, the meter costs nothing.
func Meter(key bt.Key[float64], o MeterOptions) bt.Service {
	m := meter{Key: key, While: o.While, Rise: o.Rise, Fall: o.Fall, Min: o.Min, Max: o.Max}
	if m.While == (bt.Value[bool]{}) {
		m.While = bt.Const(true)
	}
	if m.Max == (bt.Value[float64]{}) {
		m.Max = bt.Const(1.0)
	}
	return bt.NewService(m)
}

func meterDefinition() bt.Definition {
	return bt.Definition{
		Name: "Meter", Kind: bt.KindService, Prototype: meter{While: bt.Const(true), Max: bt.Const(1.0)},
		Help: "Raises a key at one rate while a condition holds, and otherwise lowers it at another. At a limit it sleeps.",
	}
}

type meter struct {
	Key   bt.Key[float64]   `key:"observed,written" help:"The key that rises and falls."`
	While bt.Value[bool]    `it:"-" help:"It rises while this holds, and otherwise falls."`
	Rise  bt.Value[float64] `min:"0" help:"How much it rises in a second."`
	Fall  bt.Value[float64] `min:"0" help:"How much it falls in a second."`
	Min   bt.Value[float64] `help:"Where it stops falling."`
	Max   bt.Value[float64] `help:"Where it stops rising."`
}

// meterMemory says how the key has been moving since it was last written.
type meterMemory struct {
	Since time.Duration
	Rate  float64
}

func (*meter) Name() string            { return "Meter" }
func (*meter) Icon() string            { return "counter" }
func (*meter) Traits() bt.Traits       { return bt.Traits{Complete: true} }
func (s *meter) Observes() []bt.AnyKey { return []bt.AnyKey{s.Key} }

func (s *meter) Describe() string {
	text := fmt.Sprintf("%v rises %v a second to %v", s.Key, s.Rise, s.Max)
	if s.While.Key() == nil && s.While.Get(nil) {
		return text
	}
	return fmt.Sprintf("%s while %v, else falls %v to %v", text, s.While, s.Fall, s.Min)
}

func (s *meter) Compile(k *bt.Compiler) error {
	k.RunsOnChange()
	if s.Min.Key() == nil && s.Max.Key() == nil && s.Min.Get(nil) > s.Max.Get(nil) {
		return errors.New("its min is more than its max; swap them, or raise max, which is 1 unless it is given")
	}
	return nil
}

func (s *meter) Enter(c *bt.Context, m *meterMemory) { *m = meterMemory{c.Now(), s.rate(c)} }

func (s *meter) Exit(c *bt.Context, m *meterMemory, _ bt.Result) { s.catchUp(c, m) }

func (s *meter) Run(c *bt.Context, m *meterMemory) {
	s.catchUp(c, m)
	m.Rate = s.rate(c)
	if m.Rate == 0 {
		c.WakeAt(bt.Never)
	}
}

func (s *meter) catchUp(c *bt.Context, m *meterMemory) {
	value := s.Key.Get(c)
	moved := value + float64(m.Rate*(c.Now()-m.Since).Seconds()) // the conversion keeps the product from being fused
	m.Since = c.Now()
	switch low, high := s.Min.Get(c), s.Max.Get(c); {
	case moved > value && value < high:
		s.Key.Set(c, min(moved, high))
	case moved < value && value > low:
		s.Key.Set(c, max(moved, low))
	}
}

// rate is 0 at a limit, and for a rate that is negative or no number.
func (s *meter) rate(c *bt.Context) float64 {
	value, rises := s.Key.Get(c), s.While.Get(c)
	if rise := s.Rise.Get(c); rises && rise > 0 && value < s.Max.Get(c) {
		return rise
	}
	if fall := s.Fall.Get(c); !rises && fall > 0 && value > s.Min.Get(c) {
		return -fall
	}
	return 0
}

func (s *meter) Values(c *bt.Context, m *meterMemory, _ bt.Verbosity) []string {
	movement := "at rest"
	if c.Entered() && m.Rate != 0 {
		movement = fmt.Sprintf("%+.3g a second", m.Rate)
	}
	return []string{fmt.Sprintf("%v: %.3g, %s", s.Key, s.Key.Get(c), movement)}
}
