package cli

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tidings/app/service"
	"tidings/core/ingest"
	"tidings/core/market"
	"tidings/core/store"
)

func (a *app) importCommand() *cobra.Command {
	var request service.ImportRequest
	var readingOf func() (ingest.Options, error)
	var ticker, rejected string
	var preview bool
	var in market.Market
	command := a.command("import KIND FILE...", "Import files, folders or zip archives as "+strings.Join(service.ImportKinds(), ", ")+" or "+guessKind, 2, many,
		func(ctx context.Context, s *service.Service, args []string) (err error) {
			request.Kind, request.Files = args[0], args[1:]
			if request.Options, err = readingOf(); err != nil {
				return err
			}
			request.Ticker, request.Market = ticker, in
			if preview {
				return a.previewImport(ctx, s, request)
			}
			if request.Kind == guessKind {
				return a.importGuessed(ctx, s, request, rejected)
			}
			report, err := s.Import(ctx, request)
			if err != nil {
				return err
			}
			if err := a.show(report, func() { a.importReport(report) }); err != nil || rejected == "" {
				return err
			}
			return service.WriteRejections(rejected, report)
		})
	flags := command.Flags()
	flags.BoolVar(&preview, "preview", false, "show how the top of each file would be read, and store nothing")
	flags.StringVar(&rejected, "rejected", "", "write every rejected row's line and cause to this `file`")
	flags.StringVar(&request.Name, "name", "", "the corpus, universe, factor or series (default: the file's name)")
	flags.StringVar((*string)(&in), "market", "", "cn or us; the workspace remembers it (default cn)")
	flags.StringVar(&request.LabelKnown, "label-known", "", "when the labels were known: at-publication or after:DAYS (default: they only train, 30 days on)")
	flags.StringSliceVar(&request.Labels, "labels", nil, "the labels from most negative to most positive (default: inferred)")
	flags.BoolVar(&request.Replace, "replace", false, "overwrite prices, factor values or series that differ from those stored")
	flags.StringVar(&ticker, "ticker", "", "the security of a file without a ticker column")
	readingOf = readingFlags(flags)
	return command
}

// importGuessed reports the imports that succeeded even if a later one failed.
func (a *app) importGuessed(ctx context.Context, s *service.Service, request service.ImportRequest, rejected string) error {
	done, err := s.ImportGuessed(ctx, request)
	if len(done.Imports) == 0 {
		return err
	}
	var all store.ImportReport
	err = errors.Join(err, a.show(done, func() {
		for _, report := range done.Imports {
			a.importReport(report)
		}
		for _, note := range done.Notes {
			a.line("%s", note)
		}
	}))
	if rejected == "" {
		return err
	}
	for _, report := range done.Imports {
		all.Rejections = append(all.Rejections, report.Rejections...)
	}
	return errors.Join(err, service.WriteRejections(rejected, all))
}

// readingFlags binds the flags that say how to read a file.
func readingFlags(flags *pflag.FlagSet) func() (ingest.Options, error) {
	var o ingest.Options
	var columns []string
	flags.StringArrayVar(&columns, "column", nil, "read one of our columns from another header, as `OURS=THEIRS`")
	flags.StringVar(&o.Encoding, "encoding", "", "a text file's encoding, such as gbk (default: detected)")
	flags.StringVar(&o.DateOrder, "date-order", "", "dmy, mdy or ymd, for dates such as 03/04/21")
	flags.StringVar(&o.Sheet, "sheet", "", "a workbook's sheet")
	return func() (_ ingest.Options, err error) {
		o.Columns, err = pairs("column", columns)
		return o, err
	}
}

func (a *app) importReport(r store.ImportReport) {
	const listed = 50
	for _, rejection := range r.Rejections[:min(len(r.Rejections), listed)] {
		a.line("rejected: %s", rejection)
	}
	if len(r.Rejections) > listed {
		a.line("rejected: %d more; tidings imports --json lists them all", len(r.Rejections)-listed)
	}
	for _, file := range r.Files {
		a.fileSummary(file)
	}
	for _, note := range r.Notes {
		a.line("  %s", note)
	}
	a.line("%s: %d rows added, %d duplicates, %d rejected", strings.TrimSpace(r.Kind+" "+r.Name), r.Rows, r.Duplicates, r.Rejected)
}

func (a *app) fileSummary(file ingest.Summary) {
	var read []string
	for _, ours := range slices.Sorted(maps.Keys(file.Columns)) {
		if theirs := file.Columns[ours]; theirs != ours {
			ours += "=" + theirs
		}
		read = append(read, ours)
	}
	a.line("%s: read %s", file.File, cmp.Or(strings.Join(read, ", "), "no column"))
	if len(file.Ignored) > 0 {
		a.line("  ignored %s", strings.Join(file.Ignored, ", "))
	}
	for _, note := range file.Notes {
		a.line("  %s", note)
	}
}

func (a *app) importsCommand() *cobra.Command {
	return a.command("imports", "List past imports; --json gives each rejected row", 0, 0, func(ctx context.Context, s *service.Service, _ []string) error {
		imports, err := s.Imports(ctx)
		if err != nil {
			return err
		}
		return a.show(imports, func() {
			t := textTable("#Id", "When", "Kind", "Name", "#Files", "#Rows", "#Rejected")
			for _, im := range imports {
				addRow(&t, im.ID, time.Unix(im.ImportedAt, 0).Format(time.DateTime), im.Kind, im.Name, len(im.Files), im.Rows, im.Rejected)
			}
			a.table(t)
		})
	})
}

func (a *app) statusCommand() *cobra.Command {
	return a.command("status", "Show what the workspace holds", 0, 0, func(ctx context.Context, s *service.Service, _ []string) error {
		o, err := s.Overview(ctx)
		if err != nil {
			return err
		}
		outdated, err := s.Outdated(ctx)
		if err != nil {
			return err
		}
		status := struct {
			service.Overview
			Outdated []service.OutdatedResult `json:"outdated"`
		}{o, outdated}
		return a.show(status, func() {
			a.markSynthetic(o.Synthetic)
			a.line("workspace %s", o.Dir)
			if o.Prices != nil {
				a.line("prices: %d %s stocks, %d days from %s to %s", o.Prices.Stocks, o.Market, o.Prices.Days, o.Prices.From, o.Prices.To)
			}
			for _, c := range o.Corpora {
				a.line("texts %s: %d documents", c.Name, c.Documents)
			}
			for _, name := range o.Universes {
				a.line("universe %s", name)
			}
			for _, ticker := range o.Indices {
				a.line("index %s", ticker)
			}
			for _, name := range o.Series {
				a.line("series %s", name)
			}
			if o.Locked != "" {
				a.line("locked from %s", o.Locked)
			}
			for _, f := range o.Factors {
				switch {
				case f.Run == nil:
					a.line("factor %s: imported", f.Name)
				case f.Run.Blend != nil:
					a.line("factor %s: blend of %s, %s to %s", f.Name, strings.Join(f.Run.Blend.Factors, ", "), f.Run.First, f.Run.Last)
				default:
					a.line("factor %s: %s on %s, %s to %s", f.Name, f.Run.Plugin, f.Run.Spec.Texts, f.Run.First, f.Run.Last)
				}
			}
			for _, result := range outdated {
				a.line("%s", result.Reason)
			}
		})
	})
}

func (a *app) exportCommand() *cobra.Command {
	var path string
	command := a.command("export "+strings.Join(service.ExportKinds(), "|")+" [NAME] -o FILE", "Write data as csv, parquet or xlsx", 1, 2,
		func(ctx context.Context, s *service.Service, args []string) error {
			exported, err := s.Export(ctx, args[0], strings.Join(args[1:], ""), path)
			if err != nil {
				return err
			}
			return a.show(exported, func() {
				a.markSynthetic(exported.Synthetic)
				a.line("wrote %d rows to %s", exported.Rows, exported.File)
			})
		})
	requireOutput(command, &path, "the `file` to write; its extension gives the format")
	return command
}

func requireOutput(command *cobra.Command, path *string, usage string) {
	command.Flags().StringVarP(path, "output", "o", "", usage)
	cobra.CheckErr(command.MarkFlagRequired("output"))
}

func (a *app) dataCommands() []*cobra.Command {
	return []*cobra.Command{a.importCommand(), a.importsCommand(), a.searchCommand(), a.healthCommand(), a.statusCommand(), a.exportCommand()}
}
