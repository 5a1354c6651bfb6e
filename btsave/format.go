package btsave

import (
	"time"

	"github.com/kinome/kinome/internal/base/carry"
)

// The body of a save. Fields are known by number, so later formats can add some. Zero values are left out.
type (
	file struct {
		Clock   *clock      `cbor:"1,keyasint,omitempty"` // absent for one agent
		Shapes  []shape     `cbor:"2,keyasint,omitempty"`
		Records []record    `cbor:"3,keyasint,omitempty"`
		Forms   carry.Forms `cbor:"4,keyasint,omitempty"` // may be absent
	}

	clock struct {
		Now      time.Duration `cbor:"1,keyasint,omitempty"`
		Exact    time.Duration `cbor:"2,keyasint,omitempty"`
		Updates  int           `cbor:"3,keyasint,omitempty"`
		Budget   int           `cbor:"4,keyasint,omitempty"`
		ResumeAt int           `cbor:"5,keyasint,omitempty"`
		Seed     uint64        `cbor:"6,keyasint,omitempty"`
		Attached uint64        `cbor:"7,keyasint,omitempty"`
	}

	// shape is a tree as it was, for matching with the present one. A squad's has no places.
	shape struct {
		Tree   string  `cbor:"1,keyasint,omitempty"`
		Places []place `cbor:"2,keyasint,omitempty"`
		Keys   []key   `cbor:"3,keyasint,omitempty"`
	}

	place struct {
		Kind          uint8        `cbor:"1,keyasint,omitempty"`
		Flow          uint8        `cbor:"2,keyasint,omitempty"`
		Type          string       `cbor:"3,keyasint,omitempty"`
		Name          string       `cbor:"4,keyasint,omitempty"`
		Parent        int          `cbor:"5,keyasint,omitempty"`
		Print         uint64       `cbor:"6,keyasint,omitempty"`
		ChildrenPrint uint64       `cbor:"7,keyasint,omitempty"`
		Gated         bool         `cbor:"8,keyasint,omitempty"`
		Runs          string       `cbor:"9,keyasint,omitempty"`
		Memory        carry.FormID `cbor:"10,keyasint,omitempty"`
	}

	key struct {
		Name     string       `cbor:"1,keyasint,omitempty"`
		Type     string       `cbor:"2,keyasint,omitempty"`
		Owner    int          `cbor:"3,keyasint,omitempty"`
		Constant string       `cbor:"4,keyasint,omitempty"`
		Form     carry.FormID `cbor:"5,keyasint,omitempty"`
		Hidden   bool         `cbor:"6,keyasint,omitempty"`
	}

	record struct {
		Shape      int           `cbor:"1,keyasint,omitempty"`
		Entity     *uint64       `cbor:"2,keyasint,omitempty"`
		Squad      *uint64       `cbor:"3,keyasint,omitempty"`
		Seat       uint32        `cbor:"4,keyasint,omitempty"`
		Paused     bool          `cbor:"5,keyasint,omitempty"`
		Stopped    bool          `cbor:"6,keyasint,omitempty"`
		Unsettled  bool          `cbor:"7,keyasint,omitempty"`
		ServedIn   int           `cbor:"8,keyasint,omitempty"`
		Awake      bool          `cbor:"9,keyasint,omitempty"`
		Now        time.Duration `cbor:"10,keyasint,omitempty"`
		Base       time.Duration `cbor:"11,keyasint,omitempty"`
		Anchor     time.Duration `cbor:"12,keyasint,omitempty"`
		Scale      float64       `cbor:"13,keyasint,omitempty"`
		Interval   int           `cbor:"14,keyasint,omitempty"`
		Alarm      time.Duration `cbor:"15,keyasint,omitempty"`
		Since      time.Duration `cbor:"16,keyasint,omitempty"`
		Random     []byte        `cbor:"17,keyasint,omitempty"`
		Serial     uint64        `cbor:"18,keyasint,omitempty"`
		Places     []placeState  `cbor:"19,keyasint,omitempty"` // one for each of the shape's
		Keys       []any         `cbor:"20,keyasint,omitempty"` // likewise
		Behind     bool          `cbor:"21,keyasint,omitempty"`
		MoreSquads []*uint64     `cbor:"22,keyasint,omitempty"`
	}

	placeState struct {
		Steps     bool          `cbor:"1,keyasint,omitempty"`
		Entered   bool          `cbor:"2,keyasint,omitempty"`
		Listening bool          `cbor:"3,keyasint,omitempty"`
		Dirty     bool          `cbor:"4,keyasint,omitempty"`
		Timed     bool          `cbor:"5,keyasint,omitempty"`
		Flags     uint16        `cbor:"6,keyasint,omitempty"`
		Follow    uint8         `cbor:"7,keyasint,omitempty"`
		Detail    uint8         `cbor:"8,keyasint,omitempty"`
		Last      uint8         `cbor:"9,keyasint,omitempty"`
		Passed    uint8         `cbor:"10,keyasint,omitempty"`
		Marks     uint8         `cbor:"11,keyasint,omitempty"`
		Link      int           `cbor:"12,keyasint,omitempty"`
		Wake      time.Duration `cbor:"13,keyasint,omitempty"`
		Recheck   time.Duration `cbor:"14,keyasint,omitempty"`
		Unheard   uint64        `cbor:"15,keyasint,omitempty"`
		Memory    any           `cbor:"16,keyasint,omitzero"`
		RanAt     time.Duration `cbor:"17,keyasint,omitempty"`
	}
)
