package editor_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/editor"
	"github.com/kinome/kinome/editor/internal/view"
)

type object = map[string]any

// client talks to an editor that a test has started, as the page does.
type client struct {
	testing.TB
	folder, address string
}

func start(t testing.TB, files map[string]string, catalogues ...string) client {
	c := client{TB: t, folder: t.TempDir()}
	for name, text := range files {
		c.write(name, text)
	}
	ctx, stop := context.WithCancel(context.Background())
	ready, ended := make(chan string), make(chan error, 1)
	go func() {
		ended <- editor.Serve(ctx, editor.Options{Folder: c.folder, Catalogues: catalogues, Ready: func(address string) { ready <- address }})
	}()
	t.Cleanup(func() {
		stop()
		require.NoError(t, <-ended)
	})
	select {
	case c.address = <-ready:
	case err := <-ended:
		ended <- nil
		t.Fatal(err)
	}
	return c
}

func (c client) write(name, text string) {
	require.NoError(c, os.WriteFile(filepath.Join(c.folder, name), []byte(text), 0o666))
}

func (c client) read(name string) string {
	data, err := os.ReadFile(filepath.Join(c.folder, name))
	require.NoError(c, err)
	return string(data)
}

func (c client) send(request *http.Request) (*http.Response, []byte) {
	response, err := http.DefaultClient.Do(request)
	require.NoError(c, err)
	body, err := io.ReadAll(response.Body)
	require.NoError(c, err)
	require.NoError(c, response.Body.Close())
	return response, body
}

func (c client) request(name string, in object) *http.Request {
	data, err := json.Marshal(in)
	require.NoError(c, err)
	request, err := http.NewRequest(http.MethodPost, c.address+"api/"+name, bytes.NewReader(data))
	require.NoError(c, err)
	return request
}

func call[Out any](c client, name string, in object) (out Out) {
	response, body := c.send(c.request(name, in))
	require.Equal(c, http.StatusOK, response.StatusCode, string(body))
	require.NoError(c, json.Unmarshal(body, &out))
	return out
}

type failure struct{ Code, Message string }

func (c client) fail(name string, in object) (out failure) {
	response, body := c.send(c.request(name, in))
	require.NotEqual(c, http.StatusOK, response.StatusCode)
	require.NoError(c, json.Unmarshal(body, &out))
	return out
}

type outcome struct {
	Revision      int
	Tree          string
	Select, Notes []string
}

func (c client) edit(e object) outcome { return call[outcome](c, "edit", object{"edits": []object{e}}) }

func (c client) workspace() view.Workspace { return call[view.Workspace](c, "workspace", nil) }

func (c client) cards(tree string) []*view.Card {
	return call[view.Drawing](c, "tree", object{"tree": tree}).Cards
}
