package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestImport(t *testing.T) {
	folder := t.TempDir()
	save := func(name, text string) string {
		path := filepath.Join(folder, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
		return path
	}
	save("shared.xml", `<root BTCPP_format="4"><BehaviorTree ID="Rest"><Nap/></BehaviorTree></root>`)
	source := save("trees/main.xml", `<root BTCPP_format="4"><include path="../shared.xml"/><BehaviorTree ID="Main">
		<ReactiveSequence><Look name="見る"/><SubTree ID="Rest"/></ReactiveSequence></BehaviorTree></root>`)

	imported := kinome(t, "import", source)
	require.Equal(t, exitSuccess, imported.code, imported.err)
	assert.Contains(t, imported.err, "main.xml:2:3: ReactiveSequence: while a later child runs")
	assert.True(t, strings.HasSuffix(imported.err, "\nimported 1 trees, 3 nodes\n"), imported.err)

	file := save("main.yaml", imported.out)
	assert.Equal(t, exitSuccess, kinome(t, "check", "--strict", file).code)
	assert.Contains(t, kinome(t, "draw", file).out, "見る")
	assert.Contains(t, kinome(t, "run", file).out, "1 exit Nap succeeded")

	polled := kinome(t, "import", "--poll", source)
	assert.Contains(t, polled.out, "Race")
	assert.NotContains(t, polled.err, "while a later child runs")

	refused := kinome(t, "import", file)
	assert.Equal(t, exitFailure, refused.code)
	assert.Contains(t, refused.err, "main.yaml:1:1: the file is neither JSON nor XML")
	assert.Empty(t, refused.out)
	assert.Equal(t, exitWrongCall, kinome(t, "import").code)
}
