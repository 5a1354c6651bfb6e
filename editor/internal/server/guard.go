package server

import (
	"crypto/subtle"
	"net"
	"net/http"
	"slices"
	"strings"
)

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// ServeHTTP lets through only what the editor's own page sends. Host keeps out a site whose name has been
// pointed at this machine, Origin keeps out other pages, and the secret other users and programs.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range map[string]string{
		"Content-Security-Policy":      policy,
		"X-Content-Type-Options":       "nosniff",
		"Referrer-Policy":              "same-origin", // the address has the secret
		"Cross-Origin-Resource-Policy": "same-origin",
		"Cross-Origin-Opener-Policy":   "same-origin",
		"Cache-Control":                "no-store",
	} {
		w.Header().Set(name, value)
	}
	first, _, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	origin := r.Header.Get("Origin")
	switch _, openRoute := s.Open.Handler(r); {
	case !isLoopback(r.Host):
		http.Error(w, "The editor answers only at localhost. Open the address that kinome edit printed.", http.StatusForbidden)
	case openRoute != "":
		s.Open.ServeHTTP(w, r)
	case subtle.ConstantTimeCompare([]byte(first), []byte(s.Secret)) != 1:
		http.Error(w, "This address lacks the editor's secret, which is new at each start. Open the address that kinome edit printed.", http.StatusForbidden)
	case origin != "" && origin != "http://"+r.Host:
		http.Error(w, "The editor answers only its own page.", http.StatusForbidden)
	case !hasSlash:
		http.Redirect(w, r, "/"+s.Secret+"/", http.StatusFound)
	default:
		http.StripPrefix("/"+s.Secret, s.guarded).ServeHTTP(w, r)
	}
}

// isLoopback allows any port, since a tunnel may have another.
func isLoopback(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, strings.ToLower(host))
}
