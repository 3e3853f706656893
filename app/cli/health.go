package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tidings/app/service"
)

func (a *app) healthCommand() *cobra.Command {
	var request service.HealthRequest
	var path string
	command := a.command("health", "Show the coverage of prices and texts, and find gaps and suspicious prices", 0, 0,
		func(ctx context.Context, s *service.Service, _ []string) error {
			result, err := s.Health(ctx, request)
			if err != nil {
				return err
			}
			files, err := saveSheet(path, result.Sheet)
			if err != nil {
				return err
			}
			return a.show(struct {
				service.Health
				Files []string `json:"files"`
			}{result, files}, func() {
				a.sheet(result.Sheet)
				a.wrote(files)
			})
		})
	command.Flags().IntVar(&request.Listed, "list", service.DefaultListedFaults, "the most faults of each kind to list")
	command.Flags().StringVarP(&path, "output", "o", "", sheetOutput)
	refuseZero(command, "list")
	return command
}
