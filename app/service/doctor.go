package service

import (
	"context"
	"slices"
	"strings"

	"tidings/core/study"
	"tidings/plugins/sdk"
)

// Check is one finding of Doctor.
type Check struct {
	Subject string `json:"subject"`
	OK      bool   `json:"ok"`
	Detail  string `json:"detail"`
}

// Doctor examines the workspace and each plugin.
func (s *Service) Doctor(ctx context.Context) []Check {
	workspace := Check{"workspace", true, s.workspace.Dir}
	if err := s.workspace.Verify(ctx); err != nil {
		workspace.OK, workspace.Detail = false, err.Error()
	}
	checks := []Check{{"tidings", true, study.Version()}, workspace}
	plugins := s.Plugins(ctx)
	if len(plugins) == 0 {
		return append(checks, Check{"plugins", false, s.host.NoneFound().Error()})
	}
	gpu := Check{"gpu", true, "no plugin can use CUDA here, so models run on the CPU; on a machine with an NVIDIA GPU, make install in a clone of Tidings installs the CUDA build"}
	for _, p := range plugins {
		check := Check{"plugin " + p.Name, true, p.Version + " on " + strings.Join(p.Devices, ", ")}
		if p.Problem != "" {
			check.OK, check.Detail = false, p.Problem
		}
		if slices.Contains(p.Devices, sdk.DeviceCUDA) {
			gpu.Detail = "CUDA is available"
		}
		checks = append(checks, check)
	}
	return append(checks, gpu)
}
