package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/kinome/kinome/internal/base/display"
)

// escapedLog takes one record in each write. The standard logger would pass a Log node's message to the terminal as it is.
type escapedLog struct{ out io.Writer }

func (l escapedLog) Write(record []byte) (int, error) {
	_, err := fmt.Fprintln(l.out, display.Escaped(strings.TrimSuffix(string(record), "\n")))
	return len(record), err
}
