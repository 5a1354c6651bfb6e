package model

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
)

const (
	defaultHistory = 1000
	// eventsPerRow bounds how many events are read for a timeline.
	eventsPerRow = 16
)

// Row is a line of the timeline.
type Row struct {
	*record.Event
	// Repeats counts the later runs of a service, or refusals, that it stands for too.
	Repeats int
}

// Rows gives the timeline, oldest first. It is valid until the next Refresh.
func (m *Model) Rows() []Row { return m.rows }

// fold appends the last rows for some events. A service's runs, or like refusals, share a row until a node
// is entered or left: otherwise they would soon push out all that is of interest.
func fold(rows []Row, events []record.Event, most int) []Row {
	var repeatable []int // rows
	most = min(most, len(events))
	for i := max(0, len(events)-most*eventsPerRow); i < len(events); i++ {
		e := &events[i]
		switch e.Kind {
		case bt.EventWrite:
		case bt.EventService, bt.EventRefuse:
			same := slices.IndexFunc(repeatable, func(row int) bool { return rows[row].Place == e.Place && rows[row].By == e.By })
			if same >= 0 {
				rows[repeatable[same]].Repeats++
				continue
			}
			repeatable = append(repeatable, len(rows))
		default:
			repeatable = repeatable[:0]
		}
		rows = append(rows, Row{Event: e})
	}
	return slices.Delete(rows, 0, max(0, len(rows)-most))
}

// Text says what happened in an event.
func (m *Model) Text(e *record.Event) string {
	switch e.Kind {
	case record.EventNote:
		return e.Note
	case bt.EventWrite:
		return e.Key + " = " + e.Value + ", by " + m.Writer(e)
	case bt.EventEnter:
		return e.Place.Name + " entered"
	case bt.EventExit:
		return e.Place.Name + " " + e.Result.String()
	case bt.EventRefuse:
		if e.By == nil {
			return e.Place.Name + " is switched off"
		}
		return e.Place.Name + " refused by " + e.By.Name
	case bt.EventAbort:
		return aborter(e.By) + " aborts " + e.Place.Name
	case bt.EventAborting:
		return e.Place.Name + " takes time to abort"
	}
	return e.Place.Name + " ran"
}

func aborter(by *record.Place) string {
	switch {
	case by == nil:
		return "The game"
	case by.IsNode():
		return by.Name
	}
	return by.Name + " on " + by.Node().Name
}
