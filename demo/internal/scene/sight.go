package scene

import bt "github.com/kinome/kinome/btsystem"

// Sight returns the cone of the Sight service on an agent's root, so that what is drawn follows the tree's file.
// It is false unless the file gives the cone as two numbers.
func Sight(a bt.Agent) (reach, halfAngle float64, ok bool) {
	for _, service := range a.Root().Services() {
		if service.Type() == "Sight" {
			reach, hasReach := service.Property("range").(float64)
			halfAngle, hasAngle := service.Property("half-angle").(float64)
			return reach, halfAngle, hasReach && hasAngle
		}
	}
	return 0, 0, false
}
