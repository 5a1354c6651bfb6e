package btdebug

import (
	"cmp"

	bt "github.com/kinome/kinome/btsystem"
)

const (
	ring     = "M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0"
	pupil    = "M6.2 8a1.8 1.8 0 1 0 3.6 0a1.8 1.8 0 1 0-3.6 0"
	fork     = "M1.5 8H14M6 8L9.5 3H14M6 8L9.5 13H14"
	turn     = "M13.2 10A5.5 5.5 0 1 1 12.5 4.8M13.3 1.8V5.6H9.5"
	cogwheel = "M4 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M8 1.5V4M8 12V14.5M2.4 4.8L4.5 6M11.5 10L13.6 11.2M2.4 11.2L4.5 10M11.5 6L13.6 4.8"
)

// icons are strokes on a square of 16. Each kind has one, for the words that have none.
var icons = map[string]string{
	"task":      ring + "M6.7 5.7L10.5 8L6.7 10.3z",
	"composite": fork,
	"decorator": "M8 2L14 8L8 14L2 8z",
	"service":   cogwheel,

	"branch":    "M8 2V7L3.5 10V14M8 7L12.5 10V14",
	"check":     "M3 8.5L6.5 12L13 4.5",
	"clock":     ring + "M8 4.5V8L10.5 9.5",
	"counter":   "M6.5 2.5L5 13.5M11 2.5L9.5 13.5M3 6H13.5M2.5 10H13",
	"cross":     "M4 4L12 12M12 4L4 12",
	"dice":      "M2 2H14V14H2zM5 5h.4M7.8 8h.4M10.6 11h.4",
	"exit":      "M9 2.5H3V13.5H9M6.5 8H14M11.5 5.5L14 8L11.5 10.5",
	"eye":       "M1 8Q8 0 15 8Q8 16 1 8z" + pupil,
	"flag":      "M3.5 14.5V2H13L10.5 5.5L13 9H3.5",
	"gear":      cogwheel,
	"hourglass": "M4 2H12V4L4 12V14H12V12L4 4z",
	"key":       "M2 11a3 3 0 1 0 6 0a3 3 0 1 0-6 0M7.2 8.8L13.5 2.5M11.5 4.5L13.8 6.8",
	"lock":      "M3 7.5H13V14H3zM5 7.5V5a3 3 0 0 1 6 0V7.5",
	"logic":     "M8 3H4.5V13H8a5 5 0 0 0 0-10M1.5 6H4.5M1.5 10H4.5M13 8H15",
	"loop":      turn,
	"mail":      "M2 3.5H14V12.5H2zM2 4L8 9L14 4",
	"move":      "M3 13L13 3M7 3H13V9",
	"note":      "M3 4H13M3 8H13M3 12H9",
	"parallel":  "M2 4.5H13.5M11 2L13.5 4.5L11 7M2 11.5H13.5M11 9L13.5 11.5L11 14",
	"path":      "M1.5 13a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M11.5 3a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M4.5 13L11 12L5 5L11.5 3",
	"pause":     "M5.5 3V13M10.5 3V13",
	"pin":       "M8 14.5L4.3 8.5A4.4 4.4 0 1 1 11.7 8.5zM7.8 6h.4",
	"rotate":    turn + "M7.8 8h.4",
	"scale":     "M8 2V14M5 14H11M3 4H13M3 4L1 10H5zM13 4L11 10H15z",
	"selector":  fork,
	"sequence":  "M2 8H14M9.5 3.5L14 8L9.5 12.5",
	"star":      "M8 1.5L9.8 6L14.5 6.3L10.9 9.3L12 14L8 11.4L4 14L5.1 9.3L1.5 6.3L6.2 6z",
	"subtree":   "M6 2H10V5H6zM8 5V8M3.5 11V8H12.5V11M1.5 11H5.5V14H1.5zM10.5 11H14.5V14H10.5z",
	"swap":      "M2.5 5H13.5L10.8 2.3M13.5 11H2.5L5.2 13.7",
	"tag":       "M2 2H8L14.2 8.2L8.2 14.2L2 8zM5.2 5.4h.4",
	"target":    ring + pupil,
	"token":     ring + "M8 5L11 8L8 11L5 8z",
}

func iconPath(p *bt.Place) string { return cmp.Or(icons[p.Icon()], icons[p.Kind().String()]) }
