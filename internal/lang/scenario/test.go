package scenario

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/lang/document"
)

// Failure is the first way in which a run differs from what its scenario expects.
type Failure struct {
	// Origin is the place of the line of `expect`, or of the check.
	Origin bt.Origin
	// Update is the one in which the run went wrong.
	Update int
	Cause  string
}

func (f *Failure) Error() string { return bt.Problem{Origin: f.Origin, Cause: f.Cause}.Error() }

// IsTest reports whether the scenario has an `expect` or checks.
func (s *Scenario) IsTest() bool { return s.isTest }

// Test runs the scenario, and compares it with `expect` and its checks. A difference is a [*Failure].
func (s *Scenario) Test(m Mode) error {
	if !s.isTest {
		return s.problem("the scenario has no `expect` section and no checks", "add an `expect` that holds the trace that `kinome run` prints")
	}
	run, err := s.Start(m)
	if err != nil {
		return err
	}
	trace := comparison{expect: run.plan.expect, want: expectedLines(run.plan.expect)}
	for run.update < run.plan.updates {
		if err := run.Step(); err != nil {
			return err
		}
		if failure := cmp.Or(trace.add(run.update, run.lines), run.failedCheck()); failure != nil {
			return failure
		}
	}
	if trace.matched < len(trace.want) {
		return trace.differs(run.update, "the end of the trace")
	}
	return nil
}

// failedCheck makes the checks that follow the last update.
func (r *Run) failedCheck() *Failure {
	for _, c := range r.plan.checks[r.update] {
		if !c.that.Get(r.Agent()) {
			explained := c.that.Explain(r.Agent())
			return &Failure{c.at.Origin(), r.update, fmt.Sprintf("after update %d, %s", r.update, explained)}
		}
	}
	return nil
}

// comparison follows a trace along `expect`, which is nil if any trace will do.
type comparison struct {
	expect  *document.Node
	want    []*document.Node
	matched int
}

func (c *comparison) add(update int, lines []string) *Failure {
	if c.expect == nil {
		return nil
	}
	for _, line := range lines {
		if c.matched == len(c.want) || tidy(line) != c.want[c.matched].Text {
			return c.differs(update, strconv.Quote(line))
		}
		c.matched++
	}
	return nil
}

func (c *comparison) differs(update int, got string) *Failure {
	at, expected := c.expect, "the end of the trace"
	if c.matched < len(c.want) {
		at, expected = c.want[c.matched], strconv.Quote(c.want[c.matched].Text)
		number, _, _ := strings.Cut(at.Text, " ")
		if due, err := strconv.Atoi(number); err == nil && due > 0 {
			update = min(update, due) // a line that never came is missed only later
		}
	} else if c.matched > 0 {
		at = c.want[c.matched-1]
	}
	return &Failure{at.Origin(), update, fmt.Sprintf("line %d of the trace: expected %s, got %s", c.matched+1, expected, got)}
}

func tidy(line string) string { return strings.Join(strings.Fields(line), " ") }

// expectedLines splits `expect`, which is a block of text or a list of lines.
func expectedLines(expect *document.Node) []*document.Node {
	var lines []*document.Node
	for _, n := range expect.AsList() {
		for i, text := range strings.Split(n.Text, "\n") {
			line := &document.Node{File: n.File, Line: n.Line, Column: n.Column, Text: display.Escaped(tidy(text))}
			if n.Block {
				line.Line, line.Column = n.Line+1+i, 1
			}
			if line.Text != "" {
				lines = append(lines, line)
			}
		}
	}
	return lines
}
