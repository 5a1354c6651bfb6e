package editor

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestThePageIsBundledAndItsSourcesAreNotServed(t *testing.T) {
	handler, err := pageHandler()
	require.NoError(t, err)
	get := func(address string) *httptest.ResponseRecorder {
		reply := httptest.NewRecorder()
		handler.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, address, nil))
		return reply
	}
	assert.Contains(t, get("/").Body.String(), `src="main.js"`)
	assert.Contains(t, get("/main.js").Body.String(), "api/events")
	assert.Contains(t, get("/main.js").Header().Get("Content-Type"), "text/javascript")
	assert.Contains(t, get("/main.css").Body.String(), "--accent:")
	assert.Equal(t, http.StatusNotFound, get("/main.ts").Code)
}
