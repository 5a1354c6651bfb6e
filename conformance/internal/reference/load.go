package reference

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"
)

// Load reads a scenario file that is written in the format's plainest spelling.
// What the model cannot hold, such as a service's deviation, is an error.
func Load(path string) (Scenario, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Scenario{}, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		return Scenario{}, fmt.Errorf("%s: %w", path, err)
	}
	l := loader{path: path}
	var s Scenario
	for _, top := range document.Content {
		s = l.scenario(top)
	}
	if s.Root == nil {
		l.fail(&document, "no tree")
	}
	return s, errors.Join(l.errs...)
}

type loader struct {
	path string
	errs []error
}

// fields says what to do with each field of a mapping.
type fields map[string]func(*yaml.Node)

func (l *loader) fail(y *yaml.Node, problem string) {
	l.errs = append(l.errs, fmt.Errorf("%s:%d: %s", l.path, y.Line, problem))
}

func (l *loader) mapping(y *yaml.Node, known fields) {
	for pair := range slices.Chunk(y.Content, 2) {
		if read, ok := known[pair[0].Value]; ok {
			read(pair[len(pair)-1])
		} else {
			l.fail(pair[0], "unknown field "+pair[0].Value)
		}
	}
}

func into[T any](field *T, read func(*yaml.Node) T) func(*yaml.Node) {
	return func(y *yaml.Node) { *field = read(y) }
}

// listOf reads a sequence, or one scalar as a list of one.
func listOf[T any](read func(*yaml.Node) T) func(*yaml.Node) []T {
	return func(y *yaml.Node) (list []T) {
		if y.Kind == yaml.ScalarNode {
			return []T{read(y)}
		}
		for _, item := range y.Content {
			list = append(list, read(item))
		}
		return list
	}
}

func mapOf[T any](read func(*yaml.Node) T) func(*yaml.Node) map[string]T {
	return func(y *yaml.Node) map[string]T {
		m := map[string]T{}
		for pair := range slices.Chunk(y.Content, 2) {
			m[pair[0].Value] = read(pair[len(pair)-1])
		}
		return m
	}
}

func oneOf[T ~string](l *loader, words ...T) func(*yaml.Node) T {
	return func(y *yaml.Node) T {
		if !slices.Contains(words, T(y.Value)) {
			l.fail(y, fmt.Sprintf("%q is not one of %v", y.Value, words))
		}
		return T(y.Value)
	}
}

func text(y *yaml.Node) string { return y.Value }

func (l *loader) value(y *yaml.Node) Value {
	if i := slices.Index([]string{"false", "true"}, y.Value); i >= 0 {
		return Value(i)
	}
	if number, err := strconv.ParseInt(y.Value, 10, 64); err == nil {
		return Value(number)
	}
	duration, err := time.ParseDuration(y.Value)
	if err != nil {
		l.fail(y, fmt.Sprintf("%q is not a bool, an int or a duration", y.Value))
	}
	return Value(duration)
}

func (l *loader) flag(y *yaml.Node) bool              { return l.value(y) != 0 }
func (l *loader) number(y *yaml.Node) int             { return int(l.value(y)) }
func (l *loader) duration(y *yaml.Node) time.Duration { return time.Duration(l.value(y)) }
func (l *loader) result(y *yaml.Node) Result          { return oneOf(l, Succeeded, Failed, Aborted)(y) }

func (l *loader) operand(y *yaml.Node) Operand {
	if key, ok := strings.CutPrefix(y.Value, "$"); ok {
		return Operand{Key: key}
	}
	return Operand{Const: l.value(y)}
}
