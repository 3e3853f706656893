package api

import (
	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
)

func registerData(huma.API, *service.Service) {}
