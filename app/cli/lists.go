package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tidings/app/service"
	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/report"
)

func (a *app) listCommands() []*cobra.Command {
	return []*cobra.Command{a.todayCommand(), a.listsCommand()}
}

func (a *app) todayCommand() *cobra.Command {
	var request service.TodayRequest
	var out listOutput
	var given func() *evaluate.Options
	prices, texts, values := service.ImportRequest{Kind: "prices"}, service.ImportRequest{Kind: "texts"}, service.ImportRequest{Kind: "factor"}
	command := a.command("today FACTOR", "Bring a factor up to date, and issue its ranked stocks and TopK orders", 1, 1, func(ctx context.Context, s *service.Service, args []string) error {
		request.Factor, request.Options, values.Replace = args[0], given(), prices.Replace
		request.Imports = slices.DeleteFunc([]service.ImportRequest{prices, texts, values}, func(r service.ImportRequest) bool { return r.Files == nil })
		today, err := s.Today(ctx, request, a.observer(args[0]))
		if err != nil {
			return err
		}
		files, err := a.saveList(out, today.ListSheet)
		if err != nil {
			return err
		}
		return a.show(struct {
			service.Today
			Files []string `json:"files"`
		}{today, files}, func() {
			for _, imported := range today.Imports {
				a.importReport(imported)
			}
			a.line("%s\n", a.reader.Text(today.Outcome()))
			a.sheet(today.Sheet)
			a.wrote(files)
		})
	})
	flags := command.Flags()
	flags.StringVar(&request.Portfolio, "name", "", "the portfolio, so that a factor can have several (default: the factor's name)")
	flags.StringArrayVar(&prices.Files, "prices", nil, "first import this `file` of prices; may be repeated")
	flags.StringArrayVar(&texts.Files, "texts", nil, "first import this `file` into the factor's corpus; may be repeated")
	flags.StringArrayVar(&values.Files, "values", nil, "first import this `file` into an imported factor; may be repeated")
	flags.StringVar(&texts.LabelKnown, "label-known", "", "when the new texts' labels were known: at-publication or after:DAYS")
	flags.BoolVar(&prices.Replace, "replace", false, "overwrite prices or values that differ from those stored")
	flags.BoolVar(&request.Strict, "strict", false, "fail, and issue nothing, if the prices or the text look stale or partial")
	request.TrainMinutes = flags.Int("train-minutes", service.DefaultTrainMinutes, "fail rather than train a run's new folds for longer than this")
	flags.BoolVar(&request.Refit, "refit", false, "repeat each run in full, with the plugin and the data as they are now, however long that takes")
	out.bind(command)
	given = termFlags(command)
	return command
}

// termFlags binds those of a backtest's flags that apply to lists. The options are nil if none was given.
func termFlags(command *cobra.Command) func() *evaluate.Options {
	var o evaluate.Options
	var all cobra.Command
	var terms []*pflag.Flag
	backtestFlags(&all, &o, backtest.StrategyTopK)
	all.Flag("top").Usage = "the stocks held (default 30)"
	all.Flag("capital").Usage = "the money to start with; orders then have shares, in board lots"
	all.Flag("horizon").Usage = "trading days of the longest return in the live Rank IC (default 20)"
	all.Flags().VisitAll(func(flag *pflag.Flag) {
		if !slices.Contains([]string{"strategy", "layers", "from", "to", "delay", "lots"}, flag.Name) {
			command.Flags().AddFlag(flag)
			terms = append(terms, flag)
		}
	})
	refuseZero(command, "horizon", "min-stocks", "top", "drop", "capital")
	return func() *evaluate.Options {
		if slices.ContainsFunc(terms, func(flag *pflag.Flag) bool { return flag.Changed }) {
			return &o
		}
		return nil
	}
}

// listOutput is the files to which a list is written.
type listOutput struct {
	report report.Output
	parts  map[string]*string
}

func (o *listOutput) bind(command *cobra.Command) {
	outputFlags(command, &o.report)
	o.parts = map[string]*string{}
	for _, part := range service.ListParts() {
		o.parts[part] = command.Flags().String(part, "", "write the list's "+part+" to this csv, parquet or xlsx `file`")
	}
}

func (o *listOutput) hasParts() bool {
	return slices.ContainsFunc(service.ListParts(), func(part string) bool { return *o.parts[part] != "" })
}

func (a *app) saveList(o listOutput, list service.ListSheet) ([]string, error) {
	files, err := a.save(o.report, list.Sheet)
	for _, part := range service.ListParts() {
		if file := *o.parts[part]; file != "" {
			files, err = append(files, file), errors.Join(err, list.Write(part, file))
		}
	}
	return files, err
}

func (a *app) listsCommand() *cobra.Command {
	var request service.ListRequest
	var out listOutput
	command := a.command("lists [PORTFOLIO [DATE]]", "Show the portfolios, one's live results beside the backtest, or one of its lists", 0, 2, func(ctx context.Context, s *service.Service, args []string) error {
		switch {
		case len(args) < 2 && (out.hasParts() || request.Version != 0), len(args) == 0 && out.report.Path != "":
			return errors.New("name the list: tidings lists PORTFOLIO DATE, where DATE may be latest")
		case len(args) == 0:
			return a.portfolios(ctx, s)
		case len(args) == 1:
			results, err := s.LiveResults(ctx, args[0])
			if err != nil {
				return err
			}
			return a.showSheet(results, results.Sheet, out.report)
		}
		if request.Portfolio = args[0]; args[1] != "latest" {
			request.Date = args[1]
		}
		list, err := s.List(ctx, request)
		if err != nil {
			return err
		}
		files, err := a.saveList(out, list)
		if err != nil {
			return err
		}
		return a.show(list, func() {
			a.sheet(list.Sheet)
			a.wrote(files)
		})
	})
	command.Flags().IntVar(&request.Version, "version", 0, "which of a date's lists (default: the one that counts)")
	out.bind(command)
	return command
}

func (a *app) portfolios(ctx context.Context, s *service.Service) error {
	histories, err := s.Histories(ctx)
	if err != nil {
		return err
	}
	return a.show(histories, func() {
		if len(histories) == 0 {
			a.line("No list has been issued yet; issue one with: tidings today FACTOR")
			return
		}
		t := textTable("Portfolio", "Factor", "Terms", "Latest", "Status", "#Lists", "#Locked")
		for _, h := range histories {
			date, standing := figure.Missing, figure.Missing
			if len(h.Lists) > 0 {
				date, standing = h.Lists.Latest().Date.String(), figure.Standing(h.Lists.Latest())
			}
			addRow(&t, h.Name, h.Factor, h.Terms, date, standing, len(h.Lists), h.Hidden)
		}
		a.table(t)
	})
}
