package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/report"
)

func (a *app) findingsCommand() *cobra.Command {
	var request service.FoldRequest
	var output report.Output
	command := a.command("findings RUN", "Show what a run's models learned", 1, 1, func(ctx context.Context, s *service.Service, args []string) error {
		request.Run = args[0]
		findings, err := s.Findings(ctx, request)
		if err != nil {
			return err
		}
		return a.showSheet(findings, findings.Sheet, output)
	})
	command.Flags().IntVar(&request.Fold, "fold", 0, "the fold to show in full (default: the latest)")
	outputFlags(command, &output)
	refuseZero(command, "fold")
	return command
}

// showSheet prints a sheet's tables or, given a path, writes the sheet there.
func (a *app) showSheet(value any, sheet figure.Sheet, output report.Output) error {
	files, err := a.save(output, sheet)
	if err != nil {
		return err
	}
	return a.show(value, func() {
		if a.wrote(files); output.Path == "" {
			a.sheet(sheet)
		} else {
			a.warn(a.look(sheet).Warnings)
		}
	})
}
