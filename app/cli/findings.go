package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/report"
	"tidings/core/study"
)

const sheetOutputHelp = "a .pdf or .html `file`, or a folder for each chart as png, svg and csv"

func (a *app) findingsCommand() *cobra.Command {
	var request service.FoldRequest
	var path string
	command := a.command("findings RUN", "Show what a run's models learned", 1, 1, func(ctx context.Context, s *service.Service, args []string) error {
		request.Run = args[0]
		findings, err := s.Findings(ctx, request)
		if err != nil {
			return err
		}
		return a.showSheet(findings, findings.Sheet, path)
	})
	command.Flags().IntVar(&request.Fold, "fold", 0, "the fold to show in full (default: the latest)")
	command.Flags().StringVarP(&path, "output", "o", "", sheetOutputHelp)
	refuseZero(command, "fold")
	return command
}

// showSheet prints a sheet's tables or, given a path, writes the sheet there.
func (a *app) showSheet(value any, sheet figure.Sheet, path string) error {
	if path == "" {
		return a.show(value, func() { a.wholeSheet(sheet) })
	}
	if err := a.writeSheet(sheet, path); err != nil {
		return err
	}
	return a.show(value, func() {})
}

func (a *app) writeSheet(sheet figure.Sheet, path string) error {
	files, err := report.Write(path, sheet)
	if err == nil {
		fmt.Fprintf(a.stderr, "wrote %s\n", strings.Join(files, "\n      "))
	}
	return err
}

func (a *app) wholeSheet(sheet figure.Sheet) {
	a.markSynthetic(sheet.Synthetic)
	a.line("%s · %s", sheet.Title, sheet.Subtitle)
	for _, warning := range sheet.Warnings {
		a.line("WARNING: %s", warning)
	}
	for _, t := range slices.Concat(sheet.Summary, sheet.Appendix) {
		a.line("\n%s", t.Title)
		a.table(t)
	}
	a.line("\n- %s", strings.Join(sheet.Conventions, "\n- "))
}

// classifierFindings follows the result of classify, whose JSON already holds the findings.
func (a *app) classifierFindings(c study.Classification, path string) error {
	sheet := figure.FindingsSheet("Findings of "+c.Plugin, fmt.Sprintf("trained on the labels of %d texts of %s", c.Train.Samples, c.Texts), c.Findings, c.Synthetic)
	switch {
	case len(c.Findings) == 0:
		return fmt.Errorf("%s reported no findings", c.Plugin)
	case path != "":
		return a.writeSheet(sheet, path)
	case !a.asJSON:
		a.line("")
		a.wholeSheet(sheet)
	}
	return nil
}

func (a *app) explainCommand() *cobra.Command {
	var request service.ExplainRequest
	command := a.command("explain RUN --text TEXT", "Show why a run's model scores a text as it does", 1, 1, func(ctx context.Context, s *service.Service, args []string) error {
		request.Run = args[0]
		e, err := s.Explain(ctx, request)
		if err != nil {
			return err
		}
		return a.show(e, func() {
			a.markSynthetic(e.Synthetic)
			for _, warning := range e.Warnings {
				a.line("WARNING: %s", warning)
			}
			if e.Fold > 0 {
				a.line("%s, fold %d", e.Run, e.Fold)
			}
			if a.line("%s", e.Table.Title); len(e.Table.Rows) > 0 {
				a.table(e.Table)
			}
		})
	})
	command.Flags().StringVar(&request.Text, "text", "", "the text to score")
	command.Flags().IntVar(&request.Fold, "fold", 0, "the fold whose model scores it (default: the latest)")
	cobra.CheckErr(command.MarkFlagRequired("text"))
	refuseZero(command, "fold")
	return command
}
