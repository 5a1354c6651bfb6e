package btsystem

import "github.com/kinome/kinome/internal/base/seam"

// forTools has as methods what this module's loader, saves and debuggers need, and games do not.
type forTools struct{}

type toolSeam = seam.Offer[forTools]

// Only other packages use the seam, which the linter cannot see.
var _ = new(System).toolSeam
