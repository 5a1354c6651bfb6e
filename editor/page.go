package editor

import (
	"bytes"
	"embed"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/evanw/esbuild/pkg/api"
)

// The page is embedded as TypeScript and CSS, and bundled when the server starts,
// so that users need no Node and the repository holds nothing generated.
//
//go:embed web/index.html web/icon.svg web/*.ts web/*.css web/actions web/app web/canvas web/panels web/run web/ui
var sources embed.FS

// The types are stated, since some systems' own tables call a script plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".svg":  "image/svg+xml",
}

// pageHandler bundles the page and serves it at "/". The page's own addresses are relative, so it can stand under any prefix.
func pageHandler() (http.Handler, error) {
	files, err := bundle()
	if err != nil {
		return nil, err
	}
	for _, name := range []string{"index.html", "icon.svg"} {
		files[name], err = sources.ReadFile("web/" + name)
		if err != nil {
			return nil, err
		}
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		if name == "" {
			name = "index.html"
		}
		content, found := files[name]
		if !found {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}), nil
}

// bundle gives main.js and main.css.
func bundle() (map[string][]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{"main.ts", "main.css"},
		Bundle:      true,
		Format:      api.FormatESModule,
		Outdir:      "page",
		Plugins:     []api.Plugin{{Name: "embedded", Setup: readEmbedded}},
	})
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return nil, fmt.Errorf("bundling the editor's page:\n%s", strings.Join(messages, ""))
	}
	files := map[string][]byte{}
	for _, file := range result.OutputFiles {
		files["main"+path.Ext(file.Path)] = file.Contents
	}
	return files, nil
}

func readEmbedded(build api.PluginBuild) {
	loaders := map[string]api.Loader{".ts": api.LoaderTS, ".css": api.LoaderCSS}
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(wanted api.OnResolveArgs) (api.OnResolveResult, error) {
		return api.OnResolveResult{Path: path.Join(path.Dir(wanted.Importer), wanted.Path), Namespace: "web"}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: "."}, func(file api.OnLoadArgs) (api.OnLoadResult, error) {
		content, err := sources.ReadFile("web/" + file.Path)
		return api.OnLoadResult{Contents: new(string(content)), Loader: loaders[path.Ext(file.Path)]}, err
	})
}
