// Package editing has only tests: small programs that patch, reload and roll back a game through the public API.
package editing
