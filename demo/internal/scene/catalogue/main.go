// Catalogue describes the demo's node types and keys in the file it is given, for kinome check.
package main

import (
	"log"
	"os"

	"github.com/kinome/kinome/demo/internal/scene"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: catalogue FILE.yaml")
	}
	if err := os.WriteFile(os.Args[1], scene.Registry().Catalogue(), 0o644); err != nil {
		log.Fatal(err)
	}
}
