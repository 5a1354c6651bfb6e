package importer_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/kinome/kinome/btdebug"
	"github.com/kinome/kinome/internal/lang/scenario"
	"github.com/kinome/kinome/treefile"
	"github.com/kinome/kinome/treefile/importer"
)

func oneTree(tree string) string {
	return `<root BTCPP_format="4"><BehaviorTree ID="T">` + tree + `</BehaviorTree></root>`
}

func doubling(levels int, level func(i int) string) string {
	var out strings.Builder
	for i := range levels {
		out.WriteString(level(i))
	}
	return out.String()
}

func TestBadInput(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"empty":               {" \n", "a:1:1: the file is empty"},
		"YAML":                {"\nformat: 1", "a:2:1: the file is neither JSON nor XML"},
		"a picture":           {"\x89PNG\r\n\x00", "a:1:1: this is not UTF-8"},
		"other XML":           {"<svg/>", "a:1:1: this XML starts with <svg>"},
		"another root":        {"<root><item/></root>", "not a BehaviorTree.CPP file"},
		"other JSON":          {`{"name": "x"}`, "a:1:1: this JSON is no behavior3 export"},
		"a list":              {`[1]`, "no behavior3 export"},
		"cut JSON":            {"{\n\"nodes\": {", "a:2:10: malformed JSON"},
		"a trailing comma":    {"{\"nodes\": {},\n}", "a:2:1: malformed JSON"},
		"cut XML":             {"<root>\n<BehaviorTree>", "a:2:15: malformed XML"},
		"a wrong end tag":     {"<root a='&&'><A></B></root>", "a:1:21: malformed XML: element <A> closed by </B>"},
		"two roots":           {"<root/>\n<root/>", "a:2:1: malformed XML"},
		"a newer format":      {`<root BTCPP_format="5"/>`, `BTCPP_format "5" is unknown`},
		"a missing include":   {"<root>\n <include path='gone.xml'/></root>", "a:2:2: cannot include gone.xml"},
		"a folder included":   {"<root><include path='sub'/></root>", "not a plain file"},
		"a missing package":   {"<root><include ros_pkg='p' path='x'/></root>", `no ROS package "p"`},
		"a cycle of includes": {"<root><include path='sub/b'/></root>", "sub/b:1:7: a cycle of includes: a includes sub/b includes a"},
		"a cycle of calls":    {oneTree(`<SubTree ID="T"/>`), `a:1:45: a cycle of subtree calls: "T > T"`},
		"too many children":   {oneTree(`<Inverter><A/><A/></Inverter>`), "it has 2 children, and takes at most 1"},
		"an attribute twice":  {oneTree(`<A k="1" k="2"/>`), "the attribute k twice"},
		"entities":            {`<!DOCTYPE root [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>` + oneTree(`<A name="&b;"/>`), "a:1:1: the DOCTYPE declares entities"},
		"a cycle of ids": {`{"root": "a", "nodes": {"a": {"name": "Inverter", "child": "b"},` + "\n" + `"b": {"name": "Inverter", "child": "a"}}}`,
			`a:2:36: a cycle of node ids: "a > b > a"`},
		"a missing id":    {`{"root": "a", "nodes": {}}`, `a:1:10: no node has the id "a"`},
		"an id twice":     {`{"root": "a", "nodes": {"a": {}, "a": {}}}`, `a:1:34: "a" is given twice`},
		"too large":       {oneTree("<A/>") + strings.Repeat(" ", 8<<20), "larger than 8 MB"},
		"too many":        {oneTree("<Sequence>" + strings.Repeat("<A/>", 20001) + "</Sequence>"), "more than 20000 nodes"},
		"too much script": {oneTree("<Sequence>" + strings.Repeat(`<Script code="`+strings.Repeat("a:=1;", 400)+`"/>`, 300) + "</Sequence>"), "more than 512 KB"},
		"deep XML":        {oneTree(strings.Repeat("<Inverter>", 100000)), "nested more than 200 deep"},
		"deep JSON":       {strings.Repeat("[", 500) + strings.Repeat("]", 500), "nested more than 200 deep"},
		"doubling ids": {`{"root": "0", "nodes": {` + doubling(60, func(i int) string {
			return fmt.Sprintf(`"%d": {"name": "Sequence", "children": ["%d", "%[2]d"]},`, i, i+1)
		}) + `"60": {"name": "A"}}}`, "more than 20000 nodes"},
		"doubling calls": {"<root>" + doubling(60, func(i int) string {
			return fmt.Sprintf(`<BehaviorTree ID="T%d"><Sequence><SubTree ID="T%d"/><SubTree ID="T%[2]d"/></Sequence></BehaviorTree>`, i, i+1)
		}) + "</root>", "with its subtrees pasted in"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := importer.Import("a", importer.Options{FS: filesOf("a", c.text, "sub/b", "<root><include path='../a'/></root>")})
			assert.ErrorContains(t, err, c.want)
		})
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const declaration = `<?xml version="1.0" encoding="ISO-8859-1"?>`
	tree := oneTree("\n<A name=\"Tür\" _skipIf=\"a &amp;&amp; b &lt; 2\"/>\n")
	for _, clean := range []string{tree, "{\"root\": \"a\",\n\"nodes\": {\"a\": {\"name\": \"A\", \"title\": \"Tür\"}}}"} {
		variants := []string{"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), "\n\n" + clean}
		for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
			require.NoError(t, err)
			variants = append(variants, wide)
		}
		if clean == tree {
			latin, err := charmap.ISO8859_1.NewEncoder().String(declaration + clean)
			require.NoError(t, err)
			variants = append(variants, latin, html.UnescapeString(clean), "<!-- it's -- so <b> -->"+clean, `<!DOCTYPE root SYSTEM "tree.dtd">`+clean)
		}
		for _, variant := range variants {
			assert.Equal(t, string(importText(t, clean, false).YAML), string(importText(t, variant, false).YAML), "%q", variant)
		}
	}
}

func TestIncludes(t *testing.T) {
	files := filesOf(
		"game/trees/main.xml", `<root BTCPP_format="4"><include path="parts\a.xml"/><include ros_pkg="lib" path="b.xml"/><include path="parts/a.xml"/>
			<BehaviorTree ID="Main"><Sequence><SubTree ID="S"/><SubTree ID="B"/></Sequence></BehaviorTree></root>`,
		"game/trees/parts/a.xml", `<root BTCPP_format="4"><BehaviorTree ID="S"><New/></BehaviorTree></root>`,
		"lib/b.xml", `<root BTCPP_format="4"><BehaviorTree ID="S"><Old/></BehaviorTree><BehaviorTree ID="B"><B/></BehaviorTree></root>`,
	)
	result, err := importer.Import("game/trees/main.xml", importer.Options{FS: files})
	require.NoError(t, err)
	assert.Equal(t, []int{1, 3}, []int{result.Trees, result.Nodes})
	assert.Equal(t, []string{"1New", "1New+", "1B", "1B+"}, play(t, result, "", "", 1))
}

func TestWhatIsLeftOutIsNoted(t *testing.T) {
	result := importText(t, `{"trees": [
		{"title": "Empty", "root": null, "nodes": {"x": {"name": "A", "title": "Stray"}}},
		{"title": "Empty", "root": "a", "nodes": {"a": {"name": "11111111-2222-3333-4444-555555555555", "title": "Far"}}}]}`, false)
	assert.Equal(t, []int{2, 1}, []int{result.Trees, result.Nodes})
	for _, want := range []string{"has no root", `A "Stray": left out`, "another tree is called", "defined elsewhere"} {
		assert.Contains(t, notesOf(result), want)
	}
	assert.Contains(t, notesOf(importText(t, oneTree(""), false)), "the tree is empty")
	assert.Contains(t, notesOf(importText(t, oneTree(`<Sequence speed="3"><A/></Sequence>`), false)), `speed="3" has no counterpart`)
	onTree := notesOf(importText(t, `<root BTCPP_format="4" owner="x"><BehaviorTree ID="T" _skipIf="tired"><A/></BehaviorTree></root>`, false))
	assert.Contains(t, onTree, `tree "T": the attribute _skipIf="tired" has no counterpart`)
	assert.Contains(t, onTree, `root: the attribute owner="x" has no counterpart`)
	assert.Contains(t, notesOf(importText(t, `<root BTCPP_format="4"/>`, false)), "no tree")
}

func TestAGameIsToldWhichTypesToRegister(t *testing.T) {
	result := importText(t, oneTree(`<Sequence><Condition ID="CanSee"/><Strike damage="3" at="{target}"/></Sequence>`), false)
	_, err := treefile.NewRegistry().Load(filesOf("a.yaml", string(result.YAML)))
	assert.ErrorContains(t, err, `"CanSee" is declared, but the game has not registered it`)
	assert.ErrorContains(t, err, `"Strike" is declared, but the game has not registered it`)
}

func svgElements(t *testing.T, svg []byte) []string {
	t.Helper()
	var names []string
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return names
		}
		require.NoError(t, err)
		if start, ok := token.(xml.StartElement); ok {
			names = append(names, start.Name.Local)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	for _, text := range []string{
		"巡逻 🐈", `\U0001F408`, "שלום", "$Key", "$$", "yes", "null", "~", "<<", "007", "1e3", "a: b", "- x", "#c", "*a", "&a", "!!int 3", "{a}", "[a]", "a, b", "a/b",
		"two\nlines: x", "a\u2028b: c", "a\u0085b: c", "\x1b[2J", `"q" \ 'r'`, "</text><script>alert(1)</script>", "]]>", "type", "Selector", "none",
	} {
		t.Run(text, func(t *testing.T) {
			node := map[string]any{"name": text, "title": text, "description": text, "properties": map[string]any{"p": text, text: 1, "k": "{{k}}"}}
			result := importText(t, marshal(t, map[string]any{
				"title": text, "description": text, "root": "a", "nodes": map[string]any{"a": node}, "properties": map[string]any{"k": text},
			}), false)
			file, err := scenario.OpenFS(filesOf("a.yaml", string(result.YAML)), "a.yaml")
			require.NoError(t, err)
			require.Len(t, file.Trees, 1)
			tree := file.Trees[0]
			assert.Equal(t, text, tree.Name())
			assert.Equal(t, text, tree.Root().Name())
			key, _ := tree.Schema().Key("k")
			assert.Equal(t, text, key.Default())
			assert.NotContains(t, svgElements(t, btdebug.SVG(tree)), "script")
			assert.NotContains(t, notesOf(result), "\x1b")
		})
	}
}

func TestNamesStayReadable(t *testing.T) {
	const name = "𠮷野家 🐈 गश्त"
	assert.Contains(t, string(importText(t, oneTree(`<A name="`+name+`"/>`), false).YAML), name)
}

func TestALongRunOfConditionsFitsOnOneNode(t *testing.T) {
	result := importText(t, oneTree("<ReactiveSequence>"+strings.Repeat(`<Condition ID="C"/>`, 300)+"<A/></ReactiveSequence>"), false)
	assert.Equal(t, 300, strings.Count(string(result.YAML), "{type: C}"))
}

func FuzzImport(f *testing.F) {
	f.Add(oneTree(`<ReactiveFallback _while="a && b < 2"><Switch2 variable="{v}" case_1="1" case_2="x"><A p="{a}"/><Script code="b := v"/>`+
		`<SubTree ID="S" k="{@v}"/></Switch2><Repeat num_cycles="2"><Sleep msec="{t}"/></Repeat></ReactiveFallback>`+
		`</BehaviorTree><BehaviorTree ID="S"><Parallel success_count="1"><Condition ID="C" q="{k}"/><RunOnce><A p="1"/></RunOnce></Parallel>`), false)
	f.Add(`{"root":"a","properties":{"n":2},"nodes":{"a":{"name":"Priority","children":["b","c"]},"b":{"name":"repeat_n","child":"c",`+
		`"properties":{"n":"{{n}}"}},"c":{"name":"runner","title":"f({{n}})","properties":{"p":[1]}}}}`, true)
	f.Add(oneTree(`<LoopInt queue="1;2" value="{n}" _post="t := n > 1 ? -n / 2 : 0x1; s := 'a' .. t; b := !(s + s == '1' || n & 1)"><Sleep msec="{t}"/></LoopInt>`), false)
	f.Fuzz(func(t *testing.T, text string, poll bool) {
		if _, err := importer.Import("a", importer.Options{FS: filesOf("a", text), Poll: poll}); err != nil {
			assert.Regexp(t, `^a:\d+:\d+: `, err.Error())
		}
	})
}

func TestNoOddNameOrWeightRefusesAProject(t *testing.T) {
	long, cut := strings.Repeat("n", 300), strings.Repeat("n", 190)+"…"
	inTree := func(nodes string) string {
		return `<root BTCPP_format="4"><BehaviorTree ID="Main"><Sequence>` + nodes + `</Sequence></BehaviorTree></root>`
	}
	for text, want := range map[string]string{
		inTree(`<Say name="` + long + `"/>`):                                                                                               cut,
		inTree(`<` + long + ` ` + long + `="{` + long + `}"/>`):                                                                            `is renamed "` + cut,
		inTree(`<SetBlackboard output_key="$t" value="5"/><Say words="{$t}"/>`):                                                            "words: $_t",
		`{"title": "` + long + `", "root": "a", "nodes": {"a": {"name": "Say"}}}`:                                                          cut,
		`{"root": "a", "nodes": {"a": {"name": "random_weighted", "children": ["b"]}, "b": {"name": "Say", "properties": {"weight": 0}}}}`: "equal chances",
	} {
		result := importText(t, text, false)
		assert.Contains(t, string(result.YAML)+notesOf(result), want)
	}
}
