package btcpp

import (
	"slices"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// valueInCall is a mark of version 4: version 3's SubTree takes only bare names of keys.
const valueInCall = "a number or a {key} in a SubTree"

// The types and attributes that only one version has.
var (
	marksOf3 = strings.Fields(`SequenceStar FallbackStar SubTreePlus BlackboardCheckInt BlackboardCheckDouble BlackboardCheckString
		BlackboardCheckBool __shared_blackboard __autoremap success_threshold failure_threshold`)
	marksOf4 = append(strings.Fields(`Script ScriptCondition Precondition SequenceWithMemory AsyncSequence AsyncFallback ParallelAll TryCatch
		Sleep RunOnce LoopInt LoopBool LoopDouble LoopString UnsetBlackboard SkipUnlessUpdated WaitValueUpdate WasEntryUpdated
		_autoremap success_count failure_count`), append([]string{valueInCall}, conditionAttributes...)...)
)

// isVersion4 goes by a file's BTCPP_format, or else by its contents, or else by the file that includes it.
func (r *reader) isVersion4(root *element, includer bool) bool {
	format := strings.TrimSpace(root.get("BTCPP_format"))
	if major, _, _ := strings.Cut(format, "."); major == "3" || major == "4" {
		return major == "4"
	}
	if format != "" {
		root.at.Fail("BTCPP_format %q is unknown; formats 3 and 4 can be imported", format)
	}
	v4, reason := includer, "nothing in it tells the version"
	if mark := root.find(marksOf3); mark != "" {
		v4, reason = false, "it uses "+mark
	} else if mark := root.find(marksOf4); mark != "" {
		v4, reason = true, "it uses "+mark
	}
	reading := map[bool]string{false: `3, where a subtree's a="b" names a key`, true: `4, where a subtree's a="b" passes text`}[v4]
	r.Note(model.NodeOrigin(root.at, "root", ""), "there is no BTCPP_format and %s, so it is read as version %s", reason, reading)
	return v4
}

// find gives the first of the names that is a type or an attribute in e or beneath.
func (e *element) find(names []string) string {
	used := []string{e.tag}
	for _, a := range e.attributes {
		used = append(used, a.Name.Local)
		if v := portValue(a.Name.Local, a.Value); e.tag == "SubTree" && a.Name.Local != "name" && a.Name.Local != "ID" && v.Type != model.StringType {
			used = append(used, valueInCall)
		}
	}
	if i := slices.IndexFunc(used, func(name string) bool { return slices.Contains(names, name) }); i >= 0 {
		return used[i]
	}
	for _, child := range e.children {
		if name := child.find(names); name != "" {
			return name
		}
	}
	return ""
}
