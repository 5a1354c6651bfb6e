package nodes

import "github.com/kinome/kinome/internal/base/seam"

// forTools has as methods what this module's other packages need of messages, and games do not. [MessageLimits] offers them.
type forTools struct{}

type toolSeam = seam.Offer[forTools]

// Only other packages use the seam, which the linter cannot see.
var _ = MessageLimits{}.toolSeam
