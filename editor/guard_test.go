package editor_test

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyThePageGetsIn(t *testing.T) {
	t.Parallel()
	c := start(t, map[string]string{"a.yaml": guard})
	address, err := url.Parse(c.address)
	require.NoError(t, err)
	assert.Equal(t, "127.0.0.1", address.Hostname())
	assert.Greater(t, len(address.Path), 20)

	for name, change := range map[string]func(*http.Request){
		"no secret":      func(r *http.Request) { r.URL.Path = "/api/edit" },
		"another secret": func(r *http.Request) { r.URL.Path = "/" + strings.Repeat("A", len(address.Path)-2) + "/api/edit" },
		"another host":   func(r *http.Request) { r.Host = "localhost.example:" + address.Port() },
		"another origin": func(r *http.Request) { r.Header.Set("Origin", "http://example.test") },
		"another port":   func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1:1") },
		"a hidden page":  func(r *http.Request) { r.Header.Set("Origin", "null") },
	} {
		request := c.request("edit", object{"edits": []object{{"op": "delete-file", "file": "a.yaml"}}})
		change(request)
		response, body := c.send(request)
		assert.Equal(t, http.StatusForbidden, response.StatusCode, name)
		assert.NotContains(t, string(body), address.Path, name)
	}
	assert.Equal(t, guard, c.read("a.yaml"))

	_, _, err = websocket.Dial(t.Context(), c.address+"api/events", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://example.test"}}})
	assert.ErrorContains(t, err, "403")
	_, _, err = websocket.Dial(t.Context(), "http://"+address.Host+"/api/events", nil)
	assert.ErrorContains(t, err, "403")
}

func TestThePageIsServedAndTheFolderIsNot(t *testing.T) {
	t.Parallel()
	c := start(t, map[string]string{"a.yaml": guard, "notes.txt": "private"})
	get := func(address string) *http.Response {
		request, err := http.NewRequest(http.MethodGet, address, nil)
		require.NoError(t, err)
		response, _ := c.send(request)
		return response
	}
	for _, address := range []string{c.address, strings.TrimSuffix(c.address, "/"), c.address + "main.js"} {
		response := get(address)
		assert.Equal(t, http.StatusOK, response.StatusCode, address)
		assert.Contains(t, response.Header.Get("Content-Security-Policy"), "default-src 'none'; script-src 'self'; style-src 'self';")
	}
	for _, path := range []string{"a.yaml", "notes.txt", "api/undo", "%2e%2e/notes.txt"} {
		assert.NotEqual(t, http.StatusOK, get(c.address+path).StatusCode, path)
	}
	for _, path := range []string{"notes.txt", "../a.yaml", c.folder + "/a.yaml"} {
		assert.Equal(t, "missing", c.fail("source", object{"file": path}).Code)
		for _, op := range []string{"write-file", "delete-file", "add-file"} {
			c.fail("edit", object{"edits": []object{{"op": op, "file": path}}})
		}
	}
	assert.Equal(t, "private", c.read("notes.txt"))
}

func TestRequestsAreLimited(t *testing.T) {
	t.Parallel()
	c := start(t, nil)
	for status, body := range map[int]io.Reader{
		http.StatusBadRequest:            strings.NewReader(`{"edits": 3}`),
		http.StatusRequestEntityTooLarge: io.MultiReader(strings.NewReader(strings.Repeat(" ", 16<<20)), strings.NewReader("{}")),
	} {
		request, err := http.NewRequest(http.MethodPost, c.address+"api/edit", body)
		require.NoError(t, err)
		response, _ := c.send(request)
		assert.Equal(t, status, response.StatusCode)
	}
}
