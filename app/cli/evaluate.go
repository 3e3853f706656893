package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/report"
)

// comparing makes a command that tests the factors named by its arguments and hands the result to show.
func (a *app) comparing(use, short string, most int, full bool, show func(service.Comparison) error) *cobra.Command {
	options := evaluate.Options{Full: full}
	command := a.command(use, short, 1, most, func(ctx context.Context, s *service.Service, args []string) error {
		options.Full = options.Full || options.Trading != backtest.Options{Layers: options.Trading.Layers} // terms of trade ask for portfolios
		comparison, err := s.Compare(ctx, service.CompareRequest{Factors: args, Options: options})
		if err != nil {
			return err
		}
		return show(comparison)
	})
	testFlags(command, &options)
	portfolioFlags(command.Flags(), &options.Trading)
	command.Flags().BoolVar(&options.Full, "full", full, "add the layers as portfolios, the Rank IC by industry, size and universe, and its decay")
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

func (a *app) evaluateCommand() *cobra.Command {
	return a.comparing("evaluate FACTOR", "Test a factor: Rank IC, layers and regression", 1, false, func(c service.Comparison) error {
		result := c.Factors[0]
		result.Warnings = c.Sheet.Warnings
		return a.show(single{result, c.Options, c.From, c.To, c.Synthetic, c.Conventions}, func() { a.sheet(c.Sheet) })
	})
}

func (a *app) compareCommand() *cobra.Command {
	return a.comparing("compare FACTOR FACTOR...", "Test factors side by side, and say which is better", many, false, func(c service.Comparison) error {
		return a.show(c, func() { a.sheet(c.Sheet) })
	})
}

func (a *app) reportCommand() *cobra.Command {
	var output report.Output
	command := a.comparing("report FACTOR... -o FILE", "Write a comparison as PDF, HTML or xlsx, or its charts", many, true, func(c service.Comparison) error {
		files, err := output.Write(a.look(c.Sheet))
		if err != nil {
			return err
		}
		return a.show(written{c, files}, func() {
			a.warn(a.look(c.Sheet).Warnings)
			a.wrote(files)
		})
	})
	outputFlags(command, &output)
	cobra.CheckErr(command.MarkFlagRequired("output"))
	return command
}

// written is the JSON of a comparison that was saved.
type written struct {
	service.Comparison
	Files []string `json:"files"`
}

// sheet prints all of a sheet but its charts and provenance.
func (a *app) sheet(s figure.Sheet) {
	s.Appendix = slices.DeleteFunc(slices.Clone(s.Appendix), func(t figure.Table) bool { return t.Title == figure.ProvenanceTitle || t.Title == figure.DataTitle })
	s = a.look(s)
	a.markSynthetic(s.Synthetic)
	a.line("%s · %s", s.Title, s.Subtitle)
	for _, sentence := range s.Abstract {
		a.line("%s", sentence)
	}
	a.warn(s.Warnings)
	for _, t := range slices.Concat(s.Summary, s.Appendix) {
		if len(t.Rows) > 0 {
			a.line("\n== %s", t.Title)
			a.table(t)
		}
	}
	a.line("\n- %s", strings.Join(s.Conventions, "\n- "))
}

func (a *app) warn(warnings []string) {
	for _, warning := range warnings {
		a.line(a.reader.Language.Pick("WARNING: %s", "警告：%s"), warning)
	}
}

func (a *app) wrote(files []string) {
	if len(files) > 0 {
		a.say("wrote %s", strings.Join(files, "\n      "))
	}
}
