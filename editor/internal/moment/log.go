package moment

import (
	"cmp"
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
)

// Line is an event in words.
type Line struct {
	At   Cursor  `json:"at"`
	Time float64 `json:"time"`
	// Kind is the event's, or for an exit its result.
	Kind    string  `json:"kind"`
	Subject string  `json:"subject"`
	Text    string  `json:"text"`
	Target  *Target `json:"target,omitempty"`
}

// The log has so many lines before the moment, and so many after.
const linesBefore, linesAfter = 40, 20

func (d *describer) log(events Events) (lines []Line) {
	for i := len(d.past) - 1; i >= 0 && len(lines) < linesBefore; i-- {
		if !d.Hidden.hides(events[i]) {
			lines = append(lines, d.line(events[i]))
		}
	}
	slices.Reverse(lines)
	most := len(lines) + linesAfter
	for i := len(d.past); i < len(events) && len(lines) < most; i++ {
		if !d.Hidden.hides(events[i]) {
			lines = append(lines, d.line(events[i]))
		}
	}
	return lines
}

func (d *describer) line(e Event) Line {
	line := Line{At: e.At, Time: e.Time.Seconds(), Kind: e.KindName(), Target: d.target(e.Place)}
	if e.Place != nil {
		line.Subject = e.Place.Name
	}
	by := func(otherwise string) string {
		if e.By == nil {
			return otherwise
		}
		return " by " + e.By.Name
	}
	switch e.Kind {
	case bt.EventEnter:
		line.Text = "entered"
	case bt.EventExit:
		line.Kind, line.Text = e.Result.String(), e.Result.String()
	case bt.EventRefuse:
		line.Text = "refused" + by(", since it is switched off")
	case bt.EventAbort:
		line.Text = "is aborted" + by(" from outside")
	case bt.EventAborting:
		line.Text = "takes time to abort"
	case bt.EventService:
		line.Text = "runs"
	case bt.EventWrite:
		line.Subject, line.Text, line.Target = e.Key, "set to "+e.Value+by(" by "+cmp.Or(e.Writer, "you")), d.target(e.By)
	case record.EventNote:
		line.Text = e.Note
	}
	if len(e.Reason) > 0 {
		line.Text += " (" + strings.Join(e.Reason, ", ") + ")"
	}
	return line
}
