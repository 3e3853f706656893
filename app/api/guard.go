package api

import (
	"crypto/subtle"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// ContentPolicy lets the page load nothing from elsewhere, and no other page frame it.
const ContentPolicy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Guard protects a server on a loopback port from the machine's other users and from web
// pages. A request must name that server as its host, come from no other origin, and hold the
// token: in the query, as a bearer token, or in the cookie that a token in the query sets.
func Guard(port int, token string, next http.Handler) http.Handler {
	hosts := []string{fmt.Sprintf("127.0.0.1:%d", port), fmt.Sprintf("localhost:%d", port)}
	cookie := &http.Cookie{
		Name:  fmt.Sprintf("tidings-%d", port), // a host's ports share their cookies
		Value: token, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode,
	}
	isToken := func(given string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1 }
	hasCookie := func(r *http.Request) bool {
		given, err := r.Cookie(cookie.Name)
		return err == nil && isToken(given.Value)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", ContentPolicy)
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		inQuery := isToken(r.URL.Query().Get("token"))
		switch {
		case !slices.Contains(hosts, r.Host):
			http.Error(w, "Tidings answers only at "+hosts[0], http.StatusForbidden)
		case fromAnotherOrigin(r, inQuery):
			http.Error(w, "Tidings refuses requests from another origin", http.StatusForbidden)
		case inQuery:
			http.SetCookie(w, cookie)
			next.ServeHTTP(w, r)
		case hasCookie(r) || isToken(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")):
			next.ServeHTTP(w, r)
		default:
			http.Error(w, "the token is missing or out of date; open the address that tidings serve printed", http.StatusUnauthorized)
		}
	})
}

// fromAnotherOrigin reports whether another page made the request. It may only link to the printed address.
func fromAnotherOrigin(r *http.Request, tokenInQuery bool) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return origin != "http://"+r.Host
	}
	if tokenInQuery && r.Header.Get("Sec-Fetch-Mode") == "navigate" {
		return false
	}
	return !slices.Contains([]string{"", "none", "same-origin"}, r.Header.Get("Sec-Fetch-Site"))
}
