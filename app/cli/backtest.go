package cli

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/market"
	"tidings/core/report"
)

func (a *app) backtestCommand() *cobra.Command {
	var request service.BacktestRequest
	var output report.Output
	lists := map[string]*string{}
	command := a.command("backtest FACTOR...", "Trade a factor, or several side by side: layers, TopK-Dropout or long-short", 1, many, func(ctx context.Context, s *service.Service, args []string) error {
		if len(args) > 1 {
			return a.backtests(ctx, s, service.CompareRequest{Factors: args, Options: request.Options}, output, lists)
		}
		request.Factor = args[0]
		result, err := s.Backtest(ctx, request)
		if err != nil {
			return err
		}
		files, err := a.save(output, result.Sheet)
		if err != nil {
			return err
		}
		for _, list := range service.LedgerLists() {
			if file := *lists[list]; file != "" {
				if err := result.Ledger.Write(list, file); err != nil {
					return err
				}
				files = append(files, file)
			}
		}
		return a.show(struct {
			service.Backtest
			Files []string `json:"files"`
		}{result, files}, func() {
			a.sheet(result.Sheet)
			a.wrote(files)
		})
	})
	backtestFlags(command, &request.Options, backtest.StrategyLayers)
	flags := command.Flags()
	outputFlags(command, &output)
	for _, list := range service.LedgerLists() {
		lists[list] = flags.String(list, "", "write the full list to this csv, parquet or xlsx `file`")
	}
	return command
}

func (a *app) backtests(ctx context.Context, s *service.Service, request service.CompareRequest, output report.Output, lists map[string]*string) error {
	for _, list := range service.LedgerLists() {
		if *lists[list] != "" {
			return fmt.Errorf("--%s writes the list of one factor; backtest that factor alone", list)
		}
	}
	result, err := s.Backtests(ctx, request)
	if err != nil {
		return err
	}
	return a.showSheet(result, result.Sheet, output)
}

// backtestFlags binds the flags that say what is traded, and how.
func backtestFlags(command *cobra.Command, o *evaluate.Options, strategy string) {
	testFlags(command, o)
	flags, t := command.Flags(), &o.Trading
	portfolioFlags(flags, t)
	flags.StringVar(&t.Strategy, "strategy", strategy, "layers, topk or long-short")
	flags.IntVar(&t.K, "top", 0, "the stocks that topk holds (default 30), or each leg of long-short (default 50)")
	flags.IntVar(&t.Drop, "drop", 0, "the most stocks that topk replaces at a rebalancing (default 1)")
	flags.StringVar(&t.Benchmark, "benchmark", "", "an imported `index` (default: the universe in equal weights)")
	flags.IntVar(&t.Delay, "delay", 0, "extra trading days between a factor's date and its trades")
	flags.BoolVar(&t.Lots, "lots", false, "round orders down to board lots")
	flags.Float64Var(&t.Capital, "capital", 0, "the money that each portfolio starts with (default 10000000)")
	flags.Float64Var(&t.VolumeShare, "volume-share", 0, "the largest `share` of a stock's daily amount that a portfolio may trade (default: no cap)")
}

func (a *app) rulesCommand() *cobra.Command {
	return a.command("rules", "Print the built-in price limits, stamp duty and board lots, to be edited", 0, 0, func(context.Context, *service.Service, []string) error {
		rules := struct {
			Rules    string `json:"rules"`
			Override string `json:"override"`
		}{string(market.RulesFile()), filepath.Join(a.dir, service.RulesFile)}
		return a.show(rules, func() {
			a.line("# Saved as %q, this file replaces the built-in rules.\n%s", rules.Override, rules.Rules)
		})
	})
}
