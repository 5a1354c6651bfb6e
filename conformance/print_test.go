package conformance

import (
	"fmt"
	"reflect"
	"strings"

	ref "github.com/kinome/kinome/conformance/internal/reference"
)

// scenario prints itself legibly when rapid reports a failure.
type scenario struct{ ref.Scenario }

func (s scenario) GoString() string {
	text := fmt.Sprintf("\ndefaults %v\n%s", s.Keys, branchText(s.Root, ""))
	for _, name := range subtrees {
		text += branchText(s.Trees[name], "")
	}
	for i, step := range s.Steps {
		text += fmt.Sprintf("step %v%s\n", step, fieldsText(s.Events[i]))
	}
	return text
}

func branchText(n *ref.Node, indent string) string {
	if n.Name == ballastName {
		return fmt.Sprintln(indent+"ballast of", len(n.Children))
	}
	bare := *n
	bare.Children, bare.Decorators, bare.Services = nil, nil, nil
	text := indent + strings.TrimSpace(fieldsText(bare))
	for _, d := range n.Decorators {
		text += " {" + fieldsText(d) + " }"
	}
	for _, s := range n.Services {
		text += " (" + fieldsText(s) + " )"
	}
	text += "\n"
	for _, child := range n.Children {
		text += branchText(child, indent+"    ")
	}
	return text
}

// fieldsText gives the fields of a struct that are not zero or empty.
func fieldsText(of any) (text string) {
	for field, value := range reflect.ValueOf(of).Fields() {
		if empty := value.Kind() == reflect.Map && value.Len() == 0; !empty && !value.IsZero() {
			text += fmt.Sprintf(" %s=%v", field.Name, reflect.Indirect(value))
		}
	}
	return text
}
