// Package source reads the files to import, within limits, and says where in them something stands.
package source
