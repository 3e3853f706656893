package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/backtest"
	"tidings/core/report"
)

func (a *app) seedsCommand() *cobra.Command {
	var request service.SeedsRequest
	var output report.Output
	command := a.command("seeds RUN...", "Show each seed's Rank IC and return beside those of their mean score", 1, many,
		func(ctx context.Context, s *service.Service, args []string) error {
			request.Runs = args
			result, err := s.Seeds(ctx, request)
			if err != nil {
				return err
			}
			return a.showSheet(result, result.Sheet, output)
		})
	backtestFlags(command, &request.Options, backtest.StrategyTopK)
	command.Flag("horizon").Usage = "trading days of the Rank IC's forward return (default: the first run's own, if it trained on one)"
	outputFlags(command, &output)
	return command
}
