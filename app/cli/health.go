package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/report"
)

func (a *app) healthCommand() *cobra.Command {
	var request service.HealthRequest
	var output report.Output
	command := a.command("health", "Show the coverage of prices and texts, and find gaps and suspicious prices", 0, 0,
		func(ctx context.Context, s *service.Service, _ []string) error {
			result, err := s.Health(ctx, request)
			if err != nil {
				return err
			}
			return a.present(output, result.Sheet, func(files []string) any {
				return struct {
					service.Health
					Files []string `json:"files"`
				}{result, files}
			})
		})
	flags := command.Flags()
	flags.IntVar(&request.Listed, "list", service.DefaultListedFaults, "the most faults of each kind to list")
	outputFlags(command, &output)
	refuseZero(command, "list")
	return command
}
