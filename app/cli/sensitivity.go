package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/report"
)

func (a *app) sensitivityCommand() *cobra.Command {
	var request service.SensitivityRequest
	var output report.Output
	command := a.command("sensitivity RUN...", "Describe how results move with a sweep's settings and the portfolio's size", 1, many,
		func(ctx context.Context, s *service.Service, args []string) error {
			request.Runs = args
			result, err := s.Sensitivity(ctx, request)
			if err != nil {
				return err
			}
			return a.showSheet(result, result.Sheet, output)
		})
	flags, o := command.Flags(), &request.Options
	sampleFlags(flags, o)
	flags.IntVar(&o.Horizon, "horizon", service.SensitivityHorizon, "trading days of the Rank IC's forward return")
	flags.IntVar(&o.MinStocks, "min-stocks", service.SensitivityMinStocks, "the fewest stocks that give a date a Rank IC")
	flags.IntVar(&o.Trading.K, "top", 0, "the most stocks on each side (default 50)")
	portfolioFlags(flags, &o.Trading)
	outputFlags(command, &output)
	refuseZero(command, "horizon", "min-stocks", "top")
	return command
}
