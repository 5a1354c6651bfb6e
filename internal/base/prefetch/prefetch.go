//go:build amd64 || arm64

package prefetch

// Lines starts to fetch the cache line of each address. One that is not valid does no harm.
//
//go:noescape
func Lines(addresses []uintptr)
