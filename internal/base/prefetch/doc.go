// Package prefetch has the processor fetch memory that will soon be read, and does not wait for it.
package prefetch
