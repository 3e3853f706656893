package api

import (
	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
)

func registerLists(huma.API, *service.Service) {}
