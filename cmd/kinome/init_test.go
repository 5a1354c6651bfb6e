package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// starterGame has room for the two pieces of code that the starter's comment gives.
const starterGame = `package main

import (
	"log"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	bt "github.com/kinome/kinome/btsystem"

	"example.com/game/foes"
)

func main() {
	log.SetFlags(0)
	world := donburi.NewWorld()
	player, enemy := world.Entry(world.Create(transform.Transform)), world.Entry(world.Create(transform.Transform))
	transform.SetWorldPosition(player, math.NewVec2(130, 0)) // too far for the file's own speed
	%s
	for range 60 {
		%s
	}
}
`

func TestInitWritesAPackageThatRunsAsItsCommentSays(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	require.NoError(t, err)
	inFolder(t, map[string]string{"go.mod": "module example.com/game\n\ngo 1.26.0\n"})
	r := kinome(t, "init", "--package", "foes")
	require.Zero(t, r.code, r.err)

	source, err := os.ReadFile("foes/foes.go")
	require.NoError(t, err)
	pieces := regexp.MustCompile(`(?m)(^//\t.*\n)+`).FindAllString(string(source), -1)
	require.Len(t, pieces, 2)
	uncommented := strings.NewReplacer("//\t", "").Replace
	require.NoError(t, os.WriteFile("main.go", fmt.Appendf(nil, starterGame, uncommented(pieces[0]), uncommented(pieces[1])), 0o666))

	goTool := func(args ...string) string {
		command := exec.CommandContext(t.Context(), "go", args...)
		command.Env = append(command.Environ(), "GOWORK=")
		output, err := command.CombinedOutput()
		require.NoError(t, err, "%s", output)
		return string(output)
	}
	goTool("work", "init", ".", checkout)
	assert.Contains(t, goTool("run", "."), "entity 1 takes 10 damage\n")
}

func TestTheStarterPassesItsOwnChecks(t *testing.T) {
	inFolder(t, map[string]string{"my game/main.go": "package main"})
	require.Zero(t, kinome(t, "init", "my game").code)
	for _, args := range [][]string{{"check", "--strict"}, {"test"}, {"test", "--restore", "--reload"}} {
		r := kinome(t, append(args, "my game/ai")...)
		assert.Zero(t, r.code, r.out+r.err)
	}
	schema, err := os.ReadFile("my game/ai/kinome.schema.json")
	require.NoError(t, err)
	assert.True(t, json.Valid(schema))
	assert.Contains(t, string(schema), "Hurts the victim.")
}

func TestInitOverwritesNothing(t *testing.T) {
	for _, mine := range []string{"ai", "ai/enemy.yaml", "ai/other.go"} {
		inFolder(t, map[string]string{mine: "mine"})
		r := kinome(t, "init")
		assert.Equal(t, exitFailure, r.code)
		assert.Contains(t, r.err, "ai is there already")
		kept, _ := os.ReadFile(mine)
		assert.Equal(t, "mine", string(kept))
		assert.NoFileExists(t, "ai/ai.go")
	}
}

func TestInitRefusesWrongCalls(t *testing.T) {
	inFolder(t, nil)
	for call, message := range map[string]string{
		"init a b":               "it takes one folder",
		"init absent":            "there is no such folder",
		"init --package my-foes": "cannot name a package",
		"init --package ../up":   "cannot name a package",
		"init --package main":    "cannot name a package",
		"init --package=":        "cannot name a package",
	} {
		r := kinome(t, strings.Fields(call)...)
		assert.NotZero(t, r.code, call)
		assert.Contains(t, r.err, message, call)
	}
	written, _ := os.ReadDir(".")
	assert.Empty(t, written)
}
