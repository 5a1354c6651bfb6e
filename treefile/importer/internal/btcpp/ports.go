package btcpp

import (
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
		n.fail("%s=%q is not a whole number from %d to %d; write one, or a {key}", port, v.Text, least, uint32(math.MaxUint32))
		return model.Int(absent)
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
func (n *node) constant(port string, least, absent int) int {
	v := n.number(port, least, absent)
	if v.Key != "" {
		n.note("%s cannot be read from the key %q; %d is used", port, v.Key, absent)
		return absent
	}
	f, _ := v.Float()
	return int(min(f, math.MaxInt32))
}

func (n *node) flag(port string, absent bool) bool {
	word := n.word(port)
	if word == "" {
		return absent
	}
	if key := n.value(port).Key; key != "" {
		n.note("%s cannot be read from the key %q; %t is used", port, key, absent)
		return absent
	}
	b, err := strconv.ParseBool(word)
	if err != nil {
		n.fail("%s=%q is neither true nor false", port, word)
	}
	return b
}

var statuses = map[string]model.Status{
	"SUCCESS": model.Success, "FAILURE": model.Failure, "RUNNING": model.Running, "SKIPPED": model.Skipped,
}

func (n *node) status(port, absent string) model.Status {
	word := n.word(port)
	if key := n.value(port).Key; key != "" {
		n.note("%s cannot be read from the key %q; %s is used", port, key, absent)
	} else if status, ok := statuses[strings.ToUpper(word)]; ok {
		return status
	} else if word != "" {
		n.fail("%s=%q is none of SUCCESS, FAILURE, RUNNING and SKIPPED", port, word)
	}
	return statuses[absent]
}
