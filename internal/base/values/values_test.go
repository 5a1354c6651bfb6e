package values

import (
	"math"
	"reflect"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
)

func equal[T any](a, b T) (typed, reflected bool) {
	return For[T]().Equal(unsafe.Pointer(&a), unsafe.Pointer(&b)), Of(reflect.TypeFor[T]()).Equal(unsafe.Pointer(&a), unsafe.Pointer(&b))
}

func assertEquality[T any](t *testing.T, want bool, a, b T) {
	t.Helper()
	typed, reflected := equal(a, b)
	assert.Equal(t, [2]bool{want, want}, [2]bool{typed, reflected}, "%v and %v", a, b)
}

func TestEqual(t *testing.T) {
	type mixed struct {
		small  int16
		ratios [2]float32
		text   string
	}
	nan := float32(math.NaN())
	assertEquality(t, true, mixed{1, [2]float32{nan, 2}, "a"}, mixed{1, [2]float32{nan, 2}, string([]byte("a"))})
	assertEquality(t, false, mixed{1, [2]float32{nan, 2}, "a"}, mixed{1, [2]float32{nan, 3}, "a"})
	assertEquality(t, true, time.Unix(5, 0).UTC(), time.Unix(5, 0).In(time.FixedZone("", 60)))
	assertEquality(t, false, []int{1}, []int{1})
	assertEquality[[]int](t, true, nil, nil)
}

type counter struct{ n *int }

func (c counter) Clone() counter { return counter{new(*c.n)} }

func TestCloneSharesNothing(t *testing.T) {
	type nested struct {
		lists map[donburi.Entity][]donburi.Entity
		own   counter
		cache *int `bt:"-"`
	}
	from, to := nested{map[donburi.Entity][]donburi.Entity{1: {2, 0}}, counter{new(3)}, new(4)}, nested{}
	require.NoError(t, For[nested]().Clone(unsafe.Pointer(&to), unsafe.Pointer(&from)))
	from.lists[1][0], *from.own.n = 9, 9
	For[nested]().Revive(unsafe.Pointer(&to), func(e donburi.Entity) donburi.Entity { return e + 10 })
	assert.Equal(t, nested{map[donburi.Entity][]donburi.Entity{11: {12, 0}}, counter{new(3)}, nil}, to)
}

func TestCloneRefusesACycle(t *testing.T) {
	type ring []any
	from, to := ring{nil}, ring{}
	from[0] = from
	assert.ErrorContains(t, For[ring]().Clone(unsafe.Pointer(&to), unsafe.Pointer(&from)), "contains itself")
}

type diary struct {
	time.Time
	pages []int
}

type sealedDiary diary

func (sealedDiary) MarshalBinary() ([]byte, error) { return nil, nil }

func (d *sealedDiary) UnmarshalBinary([]byte) error {
	d.pages = []int{7}
	return nil
}

func TestMarshallingOfAnEmbeddedFieldDoesNotStandForTheWhole(t *testing.T) {
	from, to := diary{time.Unix(5, 0).UTC(), []int{1}}, diary{}
	require.NoError(t, For[diary]().Clone(unsafe.Pointer(&to), unsafe.Pointer(&from)))
	assert.Equal(t, from.pages, to.pages)
	assert.False(t, Marshals(reflect.TypeFor[*diary]()))
	assert.True(t, Marshals(reflect.TypeFor[sealedDiary]()))
}

func (c *counter) IsSet() bool { return c.n != nil }

func TestPointerDecidesWhetherItIsSet(t *testing.T) {
	isSet := func(c *counter) bool { return For[*counter]().IsSet(unsafe.Pointer(&c)) }
	assert.Equal(t, []bool{false, false, true}, []bool{isSet(nil), isSet(&counter{}), isSet(&counter{new(0)})})
}
