package cli

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// startServer serves empty pages until the test ends, and returns the printed address.
func startServer(t *testing.T) *url.URL {
	printed, stdout := io.Pipe()
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() {
		defer stdout.Close()
		ended <- (&app{asJSON: true, stdout: stdout}).serve(ctx, 0, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	}()
	t.Cleanup(func() {
		stop()
		assert.NoError(t, <-ended)
	})
	var reply struct{ URL string }
	require.NoError(t, json.NewDecoder(printed).Decode(&reply))
	address, err := url.Parse(reply.URL)
	require.NoError(t, err)
	return address
}

func TestServeListensOnLoopbackAndWantsItsOwnToken(t *testing.T) {
	status := func(address url.URL, query string) int {
		address.RawQuery = query
		response, err := http.Get(address.String())
		require.NoError(t, err)
		defer response.Body.Close()
		return response.StatusCode
	}
	address, another := startServer(t), startServer(t)
	assert.Equal(t, "127.0.0.1", address.Hostname())
	assert.Equal(t, http.StatusOK, status(*address, address.RawQuery))
	assert.Equal(t, http.StatusUnauthorized, status(*address, ""))
	assert.Equal(t, http.StatusUnauthorized, status(*address, another.RawQuery))
}

func TestServeOnABusyPortSaysWhatToDo(t *testing.T) {
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer busy.Close()
	err = (&app{}).serve(t.Context(), uint16(busy.Addr().(*net.TCPAddr).Port), nil)
	assert.ErrorContains(t, err, "choose another --port")
}
