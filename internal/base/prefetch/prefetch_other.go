//go:build !amd64 && !arm64

package prefetch

// Lines does nothing on this target.
func Lines(_, _, _, _, _, _, _, _ uintptr) {}

// Line does nothing on this target.
func Line(uintptr) {}
