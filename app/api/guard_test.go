package api_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/api"
)

type headers map[string]string

func throughGuard(url string, given headers) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, url, nil)
	for name, value := range given {
		request.Header.Set(name, value)
	}
	response := httptest.NewRecorder()
	inner := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("private")) })
	api.Guard(8000, "secret", inner).ServeHTTP(response, request)
	return response
}

func TestGuardAdmitsOnlyItsOwnPageWithTheToken(t *testing.T) {
	const home, cookie = "http://127.0.0.1:8000/", "tidings-8000=secret"
	for _, c := range []struct {
		name, url string
		headers   headers
		status    int
	}{
		{"the printed address", home + "?token=secret", nil, 200},
		{"a link to the printed address", home + "?token=secret", headers{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}, 200},
		{"its own page", home, headers{"Cookie": cookie, "Origin": "http://127.0.0.1:8000", "Sec-Fetch-Site": "same-origin"}, 200},
		{"a bearer token at localhost", "http://localhost:8000/", headers{"Authorization": "Bearer secret"}, 200},
		{"no token", home, nil, 401},
		{"a wrong token in the query", home + "?token=secre", nil, 401},
		{"a wrong cookie", home, headers{"Cookie": "tidings-8000=old"}, 401},
		{"a wrong bearer token", home, headers{"Authorization": "Bearer old"}, 401},
		{"another host name", "http://elsewhere.test:8000/?token=secret", nil, 403},
		{"another origin", home + "?token=secret", headers{"Origin": "http://elsewhere.test"}, 403},
		{"an opaque origin", home, headers{"Cookie": cookie, "Origin": "null"}, 403},
		{"a page on another port", home, headers{"Cookie": cookie, "Origin": "http://127.0.0.1:8001"}, 403},
		{"an image on another port's page", home, headers{"Cookie": cookie, "Sec-Fetch-Site": "same-site"}, 403},
	} {
		response := throughGuard(c.url, c.headers)
		assert.Equal(t, c.status, response.Code, c.name)
		assert.Equal(t, c.status == 200, response.Body.String() == "private", c.name)
		if c.status != 200 {
			assert.Empty(t, response.Header().Get("Set-Cookie"), c.name)
		}
	}
}

func TestThePrintedAddressSetsACookieThatScriptsAndOtherSitesCannotUse(t *testing.T) {
	cookie, err := http.ParseSetCookie(throughGuard("http://127.0.0.1:8000/?token=secret", nil).Header().Get("Set-Cookie"))
	require.NoError(t, err)
	assert.True(t, cookie.HttpOnly)
	assert.Equal(t, http.SameSiteStrictMode, cookie.SameSite)
	assert.Equal(t, 200, throughGuard("http://127.0.0.1:8000/", headers{"Cookie": cookie.Name + "=" + cookie.Value}).Code)
}
