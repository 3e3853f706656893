package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/report"
)

// comparing makes a command that tests the factors named by its arguments and hands the result to show.
func (a *app) comparing(use, short string, most int, show func(service.Comparison) error) *cobra.Command {
	options := evaluate.Options{Cost: new(0.0)}
	command := a.command(use, short, 1, most, func(ctx context.Context, s *service.Service, args []string) error {
		comparison, err := s.Compare(ctx, service.CompareRequest{Factors: args, Options: options})
		if err != nil {
			return err
		}
		return show(comparison)
	})
	refuseZero(command, "horizon", "min-stocks", "layers")
	flags := command.Flags()
	flags.IntVar(&options.Horizon, "horizon", evaluate.DefaultHorizon, "trading days of the forward return, and for which layers hold a stock")
	flags.StringVar(&options.Universe, "universe", evaluate.AllStocks, "the name of imported members")
	flags.BoolVar(&options.Raw, "raw", false, "no clipping or neutralising")
	flags.IntVar(&options.MinStocks, "min-stocks", evaluate.DefaultMinStocks, "the fewest stocks that give a date a result")
	flags.IntVar(&options.Layers, "layers", evaluate.DefaultLayers, "the number of layers")
	flags.Float64Var(options.Cost, "cost", evaluate.DefaultCost, "the share of each purchase and sale that is lost")
	flags.StringVar(&options.From, "from", "", "the first `date` to test")
	flags.StringVar(&options.To, "to", "", "the last `date` to test")
	return command
}

// single is the JSON of a test of one factor.
type single struct {
	evaluate.Result
	Options     evaluate.Options `json:"options"`
	From        string           `json:"from"`
	To          string           `json:"to"`
	Synthetic   bool             `json:"synthetic"`
	Conventions []string         `json:"conventions"`
}

func (a *app) showSingle(c service.Comparison, tables ...figure.Table) error {
	return a.show(single{c.Factors[0], c.Options, c.From, c.To, c.Synthetic, c.Conventions}, func() { a.sheet(c, tables...) })
}

// sheet prints the given tables between a comparison's warnings and its conventions.
func (a *app) sheet(c service.Comparison, tables ...figure.Table) {
	a.markSynthetic(c.Synthetic)
	a.line("%s · %s", c.Sheet.Title, c.Sheet.Subtitle)
	for _, warning := range c.Sheet.Warnings {
		a.line("WARNING: %s", warning)
	}
	for _, t := range tables {
		if len(t.Rows) > 0 {
			a.line("")
			a.table(t)
		}
	}
	a.line("")
	for _, r := range c.Factors {
		a.line("Left out of %s: %s.", r.Name, r.LeftOut)
	}
	a.line("\n- %s", strings.Join(c.Conventions, "\n- "))
}

func (a *app) evaluateCommand() *cobra.Command {
	return a.comparing("evaluate FACTOR", "Test a factor: Rank IC and layers", 1, func(c service.Comparison) error {
		layers := figure.LayerTable(c.Factors[0])
		layers.Note = "" // the summary has it
		return a.showSingle(c, c.Sheet.Summary[0], layers)
	})
}

func (a *app) compareCommand() *cobra.Command {
	return a.comparing("compare FACTOR FACTOR...", "Test factors side by side", many, func(c service.Comparison) error {
		return a.show(c, func() { a.sheet(c, c.Sheet.Summary...) })
	})
}

func (a *app) backtestCommand() *cobra.Command {
	var strategy string
	command := a.comparing("backtest FACTOR", "Trade a factor's layers", 1, func(c service.Comparison) error {
		if strategy != "layers" {
			return fmt.Errorf("there is no strategy %q; use --strategy layers", strategy)
		}
		return a.showSingle(c, figure.LayerTable(c.Factors[0]))
	})
	command.Flags().StringVar(&strategy, "strategy", "layers", "the strategy: layers")
	return command
}

func (a *app) reportCommand() *cobra.Command {
	var path string
	command := a.comparing("report FACTOR... -o FILE", "Write a comparison as PDF, HTML, or a folder of charts", many, func(c service.Comparison) error {
		files, err := report.Write(path, c.Sheet)
		if err != nil {
			return err
		}
		return a.show(written{c, files}, func() {
			for _, warning := range c.Sheet.Warnings {
				a.line("WARNING: %s", warning)
			}
			a.line("wrote %s", strings.Join(files, "\n      "))
		})
	})
	requireOutput(command, &path, "a .pdf or .html `file`, or a folder for each chart as png, svg and csv")
	return command
}

// written is the JSON of a comparison that was saved.
type written struct {
	service.Comparison
	Files []string `json:"files"`
}
