// Package screentest drives the real demo on a virtual display. Its tests need Xvfb, xprop and xdotool,
// and the browser's also needs Chromium, so they lie behind build tags:
//
//	go test -tags window ./demo/internal/screentest
//	go test -tags web ./demo/internal/screentest
package screentest
