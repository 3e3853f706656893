package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/evaluate"
	"tidings/core/report"
	"tidings/core/study"
	"tidings/core/synth"
)

func (a *app) demoCommand() *cobra.Command {
	config := synth.Demo()
	var dataOnly bool
	var path string
	command := a.command("demo", "Generate a market and news with a planted signal, run the plugins and compare them", 0, 0,
		func(ctx context.Context, s *service.Service, _ []string) error {
			fmt.Fprintf(a.stderr, "demo: generating %d stocks over %d days in %s\n", config.Stocks, config.Days, a.dir)
			if err := s.Generate(ctx, config); err != nil {
				return err
			}
			if dataOnly {
				overview, err := s.Overview(ctx)
				if err != nil {
					return err
				}
				return a.show(overview, func() { a.line("generated synthetic prices and the corpus %s", service.DemoCorpus(config)) })
			}
			if path == "" {
				path = filepath.Join(a.dir, "demo-report.pdf")
			}
			return a.compareDemo(ctx, s, config, path)
		})
	command.PreRun = a.besideDefault("demo")
	command.AddCommand(a.commentaryCommand())
	flags := command.Flags()
	flags.StringVarP(&path, "output", "o", "", "the report `file` (default: demo-report.pdf in the workspace)")
	flags.BoolVar(&dataOnly, "data-only", false, "generate the data and run nothing")
	flags.BoolVar(&config.Reports, "reports", false, "generate analysts' reports instead of news, and run the report plugins")
	flags.IntVar(&config.Stocks, "stocks", config.Stocks, "the number of stocks")
	flags.IntVar(&config.Days, "days", config.Days, "the number of trading days")
	flags.Float64Var(&config.NewsPerDay, "news", config.NewsPerDay, "news items for each stock and day")
	flags.Float64Var(&config.Signal, "signal", config.Signal, "the strength of the planted signal; 0 is pure noise")
	flags.Uint64Var(&config.Seed, "seed", config.Seed, "the random seed")
	return command
}

// besideDefault moves a command to another folder unless one was named: the
// default workspace is for real data, which generated data must never join.
func (a *app) besideDefault(folder string) func(*cobra.Command, []string) {
	return func(command *cobra.Command, _ []string) {
		if !namesWorkspace(command) {
			a.dir = filepath.Join(filepath.Dir(a.dir), folder)
		}
	}
}

func namesWorkspace(command *cobra.Command) bool {
	return command.Flags().Changed("workspace") || os.Getenv("TIDINGS_WORKSPACE") != ""
}

func (a *app) compareDemo(ctx context.Context, s *service.Service, config synth.Config, path string) error {
	specs, unavailable := s.DemoRuns(ctx, config)
	for _, plugin := range unavailable {
		fmt.Fprintf(a.stderr, "demo: leaving out %s, which is missing or does not start; see tidings doctor\n", plugin)
	}
	records, err := s.RunStudy(ctx, study.Study{Runs: specs}, a.observer)
	if err != nil {
		return err
	}
	request := service.CompareRequest{Options: evaluate.Options{Full: true}}
	for _, record := range records {
		request.Factors = append(request.Factors, record.Name)
	}
	comparison, err := s.Compare(ctx, request)
	if err != nil {
		return err
	}
	files, err := a.save(report.Output{Path: path}, comparison.Sheet)
	if err != nil {
		return err
	}
	return a.show(written{comparison, files}, func() {
		a.sheet(comparison.Sheet)
		a.line("\nwrote %s", path)
	})
}
