package api

import (
	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
)

// registerUseCases adds the operations that need nothing but a workspace.
func registerUseCases(api huma.API, s *service.Service) {
	readWithin(api, s)
	registerWaiting(api)
	registerCare(api, s)
	registerWorkspace(api, s)
	registerData(api, s)
	registerRuns(api, s)
	registerClassifiers(api, s)
	registerFindings(api, s)
	registerTests(api, s)
	registerDrill(api, s)
	registerLists(api, s)
	registerSeries(api, s)
}
