//go:build amd64 || arm64

package prefetch

// Line starts to fetch the cache line of an address. One that is not valid does no harm.
func Line(address uintptr)

// Lines is Line for eight, since a call costs more than a fetch.
func Lines(a0, a1, a2, a3, a4, a5, a6, a7 uintptr)
