package btcpp

import (
	"slices"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/model"
	"github.com/kinome/kinome/treefile/importer/internal/source"
)

// nodeModel is an entry of <TreeNodesModel>.
type nodeModel struct {
	category, help string
	ports          []model.Port
}

func (r *reader) addModels(list *element) {
	for _, e := range list.children {
		if len(e.children) > source.MaxPorts {
			e.at.Fail("the model has more than %d ports", source.MaxPorts)
		}
		m := &nodeModel{category: e.tag, help: e.get("description")}
		for _, part := range e.children {
			help, name := strings.TrimSpace(string(part.text)), part.get("name")
			switch {
			case part.tag == "description":
				m.help = help
			case strings.HasSuffix(part.tag, "_port") && name != "":
				port := model.Port{Name: name, Help: help, Output: part.tag != "input_port"}
				port.Type, port.Foreign = portType(part.get("type"))
				if text := part.get("default"); text != "" {
					port.Default = portValue(name, text)
				}
				m.ports = append(m.ports, port)
			}
		}
		r.models[e.get("ID")] = m
	}
}

func (m *nodeModel) writes() bool {
	return slices.ContainsFunc(m.ports, func(p model.Port) bool { return p.Output })
}

func portType(cpp string) (known model.Type, foreign string) {
	switch name := strings.TrimPrefix(strings.TrimSpace(cpp), "std::"); name {
	case "", "BT::Any", "BT::AnyTypeAllowed":
		return "", ""
	case "bool":
		return model.BoolType, ""
	case "float", "double":
		return model.FloatType, ""
	case "string":
		return model.StringType, ""
	case "int", "long", "short", "unsigned", "unsigned int", "unsigned long", "unsigned short", "unsigned char", "size_t",
		"int8_t", "int16_t", "int32_t", "int64_t", "uint8_t", "uint16_t", "uint32_t", "uint64_t":
		return model.IntType, ""
	}
	return "", cpp
}

// portValue reads {key}, {=} or a literal.
func portValue(port, text string) model.Value {
	word := strings.TrimPrefix(strings.TrimSpace(text), "$")
	if len(word) < 3 || word[0] != '{' || word[len(word)-1] != '}' {
		return model.Guess(text)
	}
	switch key := strings.TrimSpace(word[1 : len(word)-1]); {
	case key == "=":
		return model.Key(port)
	case strings.Trim(key, model.RootMark) == "" || strings.ContainsAny(key, `{}"`):
		// JSON in a port is text.
		return model.Text(text)
	default:
		return model.Key(key)
	}
}
