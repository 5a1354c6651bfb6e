//go:build window || web

package screentest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience is long, because the drawing is done in software on a machine that may be busy.
const patience = 5 * time.Minute

// A process is a program that runs until the test ends, and what it has printed.
type process struct {
	t      *testing.T
	group  int
	log    string
	read   int // how much of the log has been matched
	exited chan struct{}
	err    error
}

func start(t *testing.T, environment []string, name string, arguments ...string) *process {
	t.Helper()
	p := &process{t: t, log: filepath.Join(t.TempDir(), "log"), exited: make(chan struct{})}
	log, err := os.Create(p.log)
	require.NoError(t, err)
	command := exec.Command(name, arguments...)
	command.Env = append(os.Environ(), environment...)
	command.Stdout, command.Stderr = log, log
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	require.NoError(t, command.Start())
	require.NoError(t, log.Close())
	go func() {
		p.err = command.Wait()
		close(p.exited)
	}()
	p.group = command.Process.Pid
	t.Cleanup(p.stop)
	return p
}

func (p *process) stop() {
	if !p.ended() {
		_ = syscall.Kill(-p.group, syscall.SIGTERM)
		<-p.exited
	}
}

func (p *process) ended() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

func (p *process) output() string {
	text, err := os.ReadFile(p.log)
	require.NoError(p.t, err)
	return string(text)
}

// await waits for output, after the last match, that matches a pattern, and returns the pattern's last group.
func (p *process) await(pattern string) string {
	p.t.Helper()
	wanted := regexp.MustCompile("(?m)" + pattern)
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		ended, all := p.ended(), p.output()
		if match := wanted.FindStringSubmatchIndex(all[p.read:]); match != nil {
			group := all[p.read:][match[len(match)-2]:match[len(match)-1]]
			p.read += match[1]
			return group
		}
		if ended || time.Now().After(deadline) {
			p.t.Fatalf("nothing matched %q after byte %d of:\n%s", pattern, p.read, all)
		}
	}
}

func build(t *testing.T, folder string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program")
	output, err := exec.Command("go", "build", "-o", program, "github.com/kinome/kinome/"+folder).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return program
}
