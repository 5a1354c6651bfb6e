package conformance

import (
	"flag"
	"log"
	"testing"
)

// TestMain sets rapid's defaults; the command line, which is parsed later, overrides them.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

// checks lets the tests that do not use rapid follow its flag.
func checks() int { return flag.Lookup("rapid.checks").Value.(flag.Getter).Get().(int) }
