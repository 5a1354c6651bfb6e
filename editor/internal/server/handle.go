package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit"
)

// maxRequest leaves room for the largest tree file, in base64 or with JSON's escapes.
const maxRequest = 2 * document.MaxBytes

type failure struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Handle registers the call `POST api/NAME`. The function runs within [Server.With].
func Handle[In, Out any](s *Server, name string, answer func(*folder.Folder, In) (Out, error)) {
	s.guarded.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) {
		var in In
		if status, err := decode(w, r, &in); err != nil {
			reply(w, status, encode(failure{"refused", err.Error()}))
			return
		}
		var body []byte
		status := http.StatusOK
		// The reply is encoded under the lock, since it may point into the folder, and sent after it.
		s.With(func(f *folder.Folder) {
			out, err := answer(f, in)
			if err != nil {
				status, body = explain(err)
			} else {
				body = encode(out)
			}
		})
		reply(w, status, body)
	})
}

// HandleFile registers the call `POST api/NAME`, whose body is a file. The function runs outside [Server.With].
func HandleFile[Out any](s *Server, name string, limit int64, answer func([]byte) (Out, error)) {
	s.guarded.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > limit {
			reply(w, http.StatusRequestEntityTooLarge, encode(failure{"refused", fmt.Sprintf("it is too large: the limit is %d MiB", limit>>20)}))
			return
		}
		data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
		var out Out
		if err == nil {
			out, err = answer(data)
		}
		status, body := http.StatusOK, encode(out)
		if err != nil {
			status, body = explain(err)
		}
		reply(w, status, body)
	})
}

func decode[In any](w http.ResponseWriter, r *http.Request, in *In) (int, error) {
	errTooLarge := fmt.Errorf("that is too large: the limit for a file is %d MiB", document.MaxBytes>>20)
	if r.ContentLength > maxRequest {
		return http.StatusRequestEntityTooLarge, errTooLarge
	}
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest)).Decode(in)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return http.StatusRequestEntityTooLarge, errTooLarge
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return http.StatusBadRequest, fmt.Errorf("the call is not the JSON that it should be: %w", err)
	}
	return http.StatusOK, nil
}

func explain(err error) (int, []byte) {
	if _, isStale := errors.AsType[folder.Stale](err); isStale {
		return http.StatusConflict, encode(failure{"stale", err.Error()})
	}
	if _, isMissing := errors.AsType[edit.Missing](err); isMissing {
		return http.StatusNotFound, encode(failure{"missing", err.Error()})
	}
	return http.StatusUnprocessableEntity, encode(failure{"refused", err.Error()})
}

func encode[T any](value T) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // a type that JSON cannot hold is a mistake in this program
	}
	return data
}

func reply(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body) // a page that has gone needs no answer
}
