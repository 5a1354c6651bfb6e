package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheCatalogueIsCurrent(t *testing.T) {
	registry := newRegistry()
	saved, err := os.ReadFile("catalogue.yaml")
	require.NoError(t, err)
	require.Equal(t, string(registry.Catalogue()), strings.ReplaceAll(string(saved), "\r", ""),
		"in examples/colony, run: go run . -catalogue > catalogue.yaml")
}

func Example() {
	main()
	// Output:
	// 0.1 s  Ada  Chop
	// 0.1 s  Bo   Chop
	// 5.0 s  Bo   Fetch
	// 5.0 s  Bo   Carry
	// 6.0 s  Ada  Fetch
	// 6.0 s  Ada  Carry
	// 7.5 s  Bo   Fetch
	// 8.1 s  Ada  Obey
	// 9.4 s  Bo   Carry
	// 10.7 s  Ada  Carry
	// 11.9 s  Bo   Chop
	// 12.6 s  Ada  Fetch
	// 15.5 s  Ada  Carry
	// 19.3 s  Bo   Fetch
	// 19.3 s  Bo   Carry
	// 19.4 s  Ada  Fetch
	// 22.3 s  Ada  Carry
	// 25.3 s  Bo   Fetch
	// 26.3 s  Ada  Stroll
	// 29.7 s  Bo   Carry
	// 30.1 s  Bo   Eat
	// 30.7 s  Ada  Eat
	// 32.8 s  Ada  Stroll
	// 37.3 s  Bo   Carry
	// 37.8 s  Ada  Stroll
	// 38.8 s  Bo   Stroll
	// 44.4 s  Ada  Stroll
	// 45.8 s  Bo   Stroll
	// 49.1 s  Ada  Stroll
	// 50.6 s  Bo   Stroll
	// 54.9 s  Ada  Stroll
	// 55.4 s  Bo   Stroll
	// 60.1 s  Ada  Eat
	// 62.1 s  Bo   Stroll
	// 62.9 s  Ada  Stroll
	// 67.4 s  Bo   Eat
	// 67.7 s  Ada  Sleep
	// 70.1 s  Bo   Sleep
	// 76.7 s  Ada  Stroll
	// 79.7 s  Bo   Stroll
	// 7 logs are stored
}
