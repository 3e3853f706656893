// Package api serves the use cases as typed JSON over HTTP, to the window and to a browser alike.
package api

import (
	"encoding/json"
	"net/http"
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"tidings/app/service"
	"tidings/core/study"
)

// prefix starts the path of every operation.
const prefix = "/api/"

// Middleware returns a wrapper that answers the API's paths and leaves the rest, which are
// the interface's files, to the next handler. If save is nil, exports come back as downloads.
func Middleware(s *service.Service, save Saver) func(next http.Handler) http.Handler {
	mux := http.NewServeMux()
	register(mux, s, save)
	return func(next http.Handler) http.Handler { return beside(mux, next) }
}

func beside(operations, files http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, prefix) {
			files.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		operations.ServeHTTP(w, r)
	})
}

// OpenAPI returns the description from which the front end's types are generated.
func OpenAPI() ([]byte, error) {
	api := register(http.NewServeMux(), nil, nil)
	registerSession(api, nil)
	return json.Marshal(api.OpenAPI())
}

func newAPI(mux *http.ServeMux) huma.API {
	config := huma.DefaultConfig("Tidings", "1")
	// No documentation pages, which load scripts from the network, and no $schema links in bodies.
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	return humago.New(mux, config)
}

func register(mux *http.ServeMux, s *service.Service, save Saver) huma.API {
	api := newAPI(mux)
	registerUseCases(api, s)
	registerExport(api, s, save)
	registerListExport(api, s, save)
	mux.HandleFunc("GET "+prefix+"font", serveFont)
	return api
}

// schemaName tells the packages' Options apart, as in BacktestOptions, and leaves Record to TypeScript.
func schemaName(t reflect.Type, hint string) string {
	if t == reflect.TypeFor[study.Record]() {
		return "RunRecord"
	}
	if name := huma.DefaultSchemaNamer(t, hint); name != "Options" {
		return name
	}
	owner := path.Base(t.PkgPath())
	return strings.ToUpper(owner[:1]) + owner[1:] + "Options"
}
