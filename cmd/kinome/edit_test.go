//go:build unix

package main

import (
	"bufio"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEditPrintsItsAddressAndRunsUntilInterrupted(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": "trees: {T: {type: Idle}}"})
	reader, writer := io.Pipe()
	status := make(chan int)
	go func() {
		status <- execute(console{out: writer, err: io.Discard}, strings.Fields("edit --port 0 --no-open"))
	}()
	line, err := bufio.NewReader(reader).ReadString('\n')
	require.NoError(t, err)
	address, err := url.Parse(strings.TrimSpace(line))
	require.NoError(t, err)
	response, err := http.Get(address.String())
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, http.StatusOK, response.StatusCode)

	for call, message := range map[string]string{
		"--port " + address.Port(): "another editor may be running",
		"--port 70000":             "--port takes a number from 0 to 65535",
		"--port 0 a.yaml":          "name the folder that it is in",
		"--port 0 absent":          "absent: cannot open the folder",
		"--port 0 -c absent.yaml":  `cannot read "absent.yaml"`,
	} {
		assert.Contains(t, kinome(t, strings.Fields("edit --no-open "+call)...).err, message)
	}

	require.NoError(t, syscall.Kill(os.Getpid(), syscall.SIGINT))
	assert.Equal(t, exitSuccess, <-status)
}
