// Package manual has the tests that keep the manual true.
package manual
