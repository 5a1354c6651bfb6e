// Web builds the demo for the browser and serves it on localhost.
package main

import (
	"bytes"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

//go:embed index.html
var page []byte

func main() {
	log.SetFlags(0)
	port := flag.Int("port", 8080, "the `port` on localhost; 0 takes any free one")
	flag.Parse()
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(*port)))
	if err != nil {
		log.Fatalf("web: %v; choose another with -port", err)
	}
	log.Print("Building the demo for the browser...")
	site, err := build()
	if err != nil {
		log.Fatalf("web: %v", err)
	}
	fmt.Printf("Serving http://%s/\n", listener.Addr())
	server := http.Server{Handler: site, ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(server.Serve(listener))
}

// build returns the site. Its files are kept in memory, so that an interrupt leaves nothing behind.
func build() (http.Handler, error) {
	folder, err := os.MkdirTemp("", "kinome-web")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	program := filepath.Join(folder, "demo.wasm")
	if _, err := goForWasm("build", "-o", program, "github.com/kinome/kinome/demo"); err != nil {
		return nil, err
	}
	root, err := goForWasm("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	site := http.NewServeMux()
	site.Handle("GET /{$}", file("index.html", page))
	for _, path := range []string{program, filepath.Join(root, "lib", "wasm", "wasm_exec.js")} {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		site.Handle("GET /"+filepath.Base(path), file(path, content))
	}
	return site, nil
}

func goForWasm(arguments ...string) (string, error) {
	command := exec.Command("go", arguments...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", arguments[0], err)
	}
	return strings.TrimSpace(string(output)), nil
}

func file(name string, content []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}
}
