// Package doctest has the tests that keep the manual true.
package doctest
