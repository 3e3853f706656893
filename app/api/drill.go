package api

import (
	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
)

func registerDrill(huma.API, *service.Service) {}
