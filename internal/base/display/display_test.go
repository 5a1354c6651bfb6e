package display_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/kinome/kinome/internal/base/display"
)

func TestValue(t *testing.T) {
	type word string
	type private struct {
		n    int
		loop map[string]any
	}
	loop, list := map[string]any{}, make([]any, 1)
	loop["self"], list[0] = loop, list
	for want, pointer := range map[string]any{
		"0.333333":              new(1.0 / 3),
		"0.1":                   new(float32(0.1)),
		"1.0s":                  new(time.Second + 17),
		"never":                 new(time.Duration(math.MaxInt64)),
		`"a\nb"`:                new("a\nb"),
		`calm\x1b`:              new(word("calm\x1b")),
		"March":                 new(time.March),
		"(150, 0.333333)":       new(dmath.NewVec2(150, 1.0/3)),
		"[none, none]":          new([]donburi.Entity{donburi.Null, donburi.Null}),
		"none":                  new((*int)(nil)),
		"1000000 × int":         new(make([]int, 1e6)),
		"(3, 1 × interface {})": new(private{3, loop}),
		"[1 × interface {}]":    new(list),
	} {
		assert.Equal(t, want, display.Value(pointer))
	}
}

func TestShortCutsAfterEscaping(t *testing.T) {
	whole := strings.Repeat("長", display.MaxRunes)
	assert.Equal(t, whole, display.Short(whole))
	assert.Equal(t, whole+"…", display.Short(whole+"x"))
	assert.Equal(t, strings.Repeat(`\x00`, display.MaxRunes/4)+"…", display.Short(strings.Repeat("\x00", 1000)))
}
