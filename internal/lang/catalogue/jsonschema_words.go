package catalogue

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/kinome/kinome/internal/lang/document"
)

// schema is a JSON Schema of draft 7, which editors support best.
type schema map[string]any

var (
	anything    = schema{}
	textSchema  = schema{"type": "string"}
	nameSchema  = schema{"type": []string{"string", "number", "boolean"}}
	helpSchema  = schema{"type": []string{"string", "number", "boolean", "null"}}
	namesSchema = oneOrList(nameSchema)
	// keySchema is a $Key or a $(expression).
	keySchema    = matching(`^\$[^$]`)
	boolSchema   = ref("bool")
	timeSchema   = ref("time") // a duration that is not negative
	countSchema  = anyOf(schema{"type": "integer", "minimum": 0}, ref("integer-text"))
	numberSchema = anyOf(schema{"type": "number"}, ref("number-text"))
)

func anyOf(options ...schema) schema { return schema{"anyOf": options} }
func ref(name string) schema         { return schema{"$ref": "#/definitions/" + name} }
func matching(pattern string) schema { return schema{"type": "string", "pattern": pattern} }
func listOf(item schema) schema      { return schema{"type": "array", "items": item} }
func orNull(s schema) schema         { return anyOf(s, schema{"type": "null"}) }
func byName(value schema) schema {
	return schema{"type": []string{"object", "null"}, "additionalProperties": value}
}

// oneOrList is a list, a lone item for a list of one, or nothing for an empty one.
func oneOrList(item schema) schema {
	return schema{"if": schema{"type": []string{"array", "null"}}, "then": schema{"items": item}, "else": item}
}

// oneWord offers the words as they are, and takes them however they are cased or joined.
func oneWord(words ...string) schema {
	const joint = `[-_\s]*`
	offered, patterns := []any{}, make([]string, len(words))
	for i, word := range words {
		offered, patterns[i] = append(offered, word), anyCase(strings.Join(strings.FieldsFunc(word, isJoint), ""), joint)
		var plain any
		if yaml.Unmarshal([]byte(word), &plain) == nil && (plain == true || plain == false || reflect.ValueOf(plain).CanInt()) {
			offered = append(offered, plain) // as a parser gives the word where it has no quotes
		}
	}
	return anyOf(schema{"enum": offered}, matching("^"+joint+"("+strings.Join(patterns, "|")+")$"))
}

func isJoint(r rune) bool { return r == '-' || r == '_' || unicode.IsSpace(r) }

// anyCase is a pattern for a word in any case, with after following each letter. JSON Schema's patterns have no flags.
func anyCase(word, after string) string {
	var pattern strings.Builder
	for _, r := range word {
		if lower, upper := unicode.ToLower(r), unicode.ToUpper(r); lower != upper {
			fmt.Fprintf(&pattern, "[%c%c]", lower, upper)
		} else {
			pattern.WriteString(regexp.QuoteMeta(string(r)))
		}
		pattern.WriteString(after)
	}
	return pattern.String()
}

// otherSpellings lists the usual ways to write a field's name, such as StartsOn and starts_on for starts-on.
func otherSpellings(name string) []string {
	parts := strings.Split(name, "-")
	titled := make([]string, len(parts))
	for i, part := range parts {
		_, size := utf8.DecodeRuneInString(part)
		titled[i] = strings.ToUpper(part[:size]) + part[size:]
	}
	var spellings []string
	for _, joint := range []string{"", "-", "_", " "} {
		plain := strings.Join(parts, joint)
		spellings = append(spellings, plain, strings.ToUpper(plain), strings.Join(titled, joint), strings.Join(append(parts[:1:1], titled[1:]...), joint))
	}
	slices.Sort(spellings)
	return slices.DeleteFunc(slices.Compact(spellings), func(other string) bool { return other == name || document.Kebab(other) != name })
}

// open describes some fields of a mapping. Their other spellings go where editors do not offer them.
func open(fields schema) schema {
	others := schema{}
	for name, field := range fields {
		var spellings []string
		for _, other := range otherSpellings(name) {
			if fields[other] == nil {
				spellings = append(spellings, regexp.QuoteMeta(other))
			}
		}
		if len(spellings) > 0 {
			others["^("+strings.Join(spellings, "|")+")$"] = field
		}
	}
	return schema{"properties": fields, "patternProperties": others}
}

// closed describes all the fields of a mapping.
func closed(fields schema, required ...string) schema {
	s := open(fields)
	s["type"], s["additionalProperties"] = "object", false
	var needs []schema
	for _, name := range required {
		needs = append(needs, has(name))
	}
	if len(needs) > 0 {
		s["allOf"] = needs
	}
	return s
}

// has matches a mapping that has a field, in any of its spellings.
func has(name string) schema {
	s := schema{"required": []string{name}}
	if others := otherSpellings(name); len(others) > 0 {
		return schema{"if": schema{"propertyNames": schema{"not": schema{"enum": others}}}, "then": s}
	}
	return s
}
