package btcpp

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

func (n *node) text(port string) string {
	n.used[port] = true
	return n.element.get(port)
}

func (n *node) word(port string) string { return strings.TrimSpace(n.text(port)) }

func (n *node) value(port string) model.Value { return portValue(port, n.text(port)) }

// keyName reads a port that names a key, with or without braces.
func (n *node) keyName(port string) string {
	if key := n.value(port).Key; key != "" {
		return key
	}
	return n.word(port)
}

// number reads a key or a whole number no less than least.
func (n *node) number(port string, least, absent int) model.Value {
	v := n.value(port)
	if v.Key != "" {
		return v
	}
	if n.word(port) == "" {
		return model.Int(absent)
	}
	f, ok := v.Float()
	if !ok || v.Type == model.BoolType || f != math.Trunc(f) || f < float64(least) || f > math.MaxUint32 {
		return n.StandIn(n.origin, port, v.Text, fmt.Sprintf("a whole number from %d to %d", least, uint32(math.MaxUint32)))
	}
	return model.Number(f)
}

// required is number for a port that has no default. Groot saves such ports empty.
func (n *node) required(port string, least, absent int) model.Value {
	if n.word(port) == "" {
		n.note("%s has no value, which BehaviorTree.CPP refuses; %d is used", port, absent)
	}
	return n.number(port, least, absent)
}

// constant is number for a port that Kinome cannot read from a key.
func (n *node) constant(port string, absent int) int {
	f, ok := n.value(port).Float()
	if ok && f == math.Trunc(f) {
		return int(min(max(f, math.MinInt16), math.MaxInt16))
	}
	n.noteOdd(port, "a whole number", strconv.Itoa(absent))
	return absent
}

// noteOdd is for a port that Kinome cannot read from a key, and that has no constant of the wanted kind.
func (n *node) noteOdd(port, wanted, used string) {
	if word := n.word(port); word != "" {
		n.note("%s=%q is not %s; %s is used", port, word, wanted, used)
	}
}

func (n *node) flag(port string, absent bool) bool {
	b, err := strconv.ParseBool(n.word(port))
	if err != nil {
		n.noteOdd(port, "true or false", strconv.FormatBool(absent))
		return absent
	}
	return b
}

var statuses = map[string]model.Status{
	"SUCCESS": model.Success, "FAILURE": model.Failure, "RUNNING": model.Running, "SKIPPED": model.Skipped,
}

func (n *node) status(port, absent string) model.Status {
	if status, ok := statuses[strings.ToUpper(n.word(port))]; ok {
		return status
	}
	n.noteOdd(port, "SUCCESS, FAILURE, RUNNING or SKIPPED", absent)
	return statuses[absent]
}
