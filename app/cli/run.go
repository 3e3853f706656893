package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/report"
	"tidings/core/study"
)

// modelFlags binds the flags that choose how a plugin trains. The returned function reads --param into the model.
func modelFlags(flags *pflag.FlagSet, model *study.Model) (finish func(plugin string) error) {
	var params []string
	flags.StringArrayVar(&params, "param", nil, "a parameter of the plugin, as `KEY=VALUE`; tidings plugins NAME lists them")
	flags.StringVar(&model.Preset, "preset", "", "a named set of the plugin's parameters")
	flags.StringVar(&model.Device, "device", "", "auto, cpu or cuda (default auto)")
	flags.Int64Var(&model.Seed, "seed", 0, "the random seed")
	flags.IntVar(&model.MaxTrain, "max-train", 0, "the most training samples in a fit (default: all)")
	return func(plugin string) error {
		given, err := paramsOf(params)
		model.Plugin, model.Params = plugin, given
		return err
	}
}

// paramsOf reads the values of --param.
func paramsOf(flags []string) (map[string]any, error) {
	given, err := pairs("param", flags)
	params := map[string]any{}
	for key, value := range given {
		params[key] = value
	}
	return params, err
}

func (a *app) runCommand() *cobra.Command {
	var spec study.Spec
	var output report.Output
	var dryRun bool
	flags := pflag.NewFlagSet("run", pflag.ContinueOnError)
	finish := modelFlags(flags, &spec.Model)
	flags.StringVar(&spec.Texts, "texts", "", "the corpus to score")
	flags.StringVar(&spec.Name, "name", "", "the name of the run and its factor (default: the plugin's)")
	flags.StringVar(&spec.TrainTexts, "train-texts", "", "another corpus to train on")
	flags.StringVar(&spec.Start, "start", "", "the `date` from which folds count (default: the first month of data)")
	flags.IntVar(&spec.TrainMonths, "train-months", 0, fmt.Sprintf("each fold's training window (default %d)", study.DefaultTrainMonths))
	flags.IntVar(&spec.TestMonths, "test-months", 0, fmt.Sprintf("each fold's test window (default %d)", study.DefaultTestMonths))
	flags.StringVar(&spec.Target, "target", "", "train on label, return (the forward one), publication (the return around it) or revision (an analyst's) (default: the plugin's choice)")
	flags.IntVar(&spec.Horizon, "horizon", 0, "trading days of a return target (default: the plugin's choice)")
	flags.IntVar(&spec.ClosesBefore, "closes-before", 0, "where a return around publication starts; 1 is the last close before the text")
	flags.IntVar(&spec.ClosesAfter, "closes-after", 0, "where it ends; 1 is the first close after the text")
	flags.StringVar(&spec.Adjust, "adjust", "", "beta takes the market's part out of a return around publication, and raw leaves it in (default beta)")
	flags.StringVar(&spec.Index, "index", "", "the imported index that stands for that market (default: all stocks in equal weights)")
	flags.Float64Var(&spec.TextShare, "text-share", 0, "the share of the texts to keep, chosen by their content (default 1)")
	sweepFlags(flags, &spec)
	flags.StringVar(&spec.Trade, "trade", "", "next-close, next-open or same-close (default: the plugin's choice, usually next-close)")
	flags.IntVar(&spec.LeadMinutes, "lead-minutes", 0, fmt.Sprintf("with same-close, how long before the close text is cut off (default %d)", study.DefaultLeadMinutes))
	flags.StringVar(&spec.Aggregate, "aggregate", "", "decayed-sum, mean, latest-per-broker or none (default: the plugin's choice)")
	flags.IntVar(&spec.Window, "window", 0, "calendar days of the aggregation (default: the plugin's choice)")
	command := a.command("run PLUGIN --texts NAME | run STUDY[.toml]", "Make a factor, walking forward if the plugin trains", 1, 1,
		func(ctx context.Context, s *service.Service, args []string) error {
			if err := finish(args[0]); err != nil {
				return err
			}
			plan, err := studyOf(ctx, s, args[0], spec, flags)
			if err != nil {
				return err
			}
			if dryRun {
				return a.outline(ctx, s, plan)
			}
			return a.runStudy(ctx, s, cmp.Or(spec.Name, args[0]), plan, output)
		})
	command.Flags().AddFlagSet(flags)
	outputFlags(command, &output)
	command.Flag("output").Usage = "write a study's sentiment index to " + sheetOutput
	command.Flags().BoolVar(&dryRun, "dry-run", false, "show the folds, and train and store nothing")
	refuseZero(command, "train-months", "test-months", "horizon", "lead-minutes", "window", "closes-before", "closes-after", "text-share")
	return command
}

func (a *app) runStudy(ctx context.Context, s *service.Service, name string, plan study.Study, output report.Output) error {
	if output.Path != "" && len(plan.Indices) != 1 {
		return errors.New("--output needs a study with exactly one [[sentiment]] table; write other reports afterwards, with tidings report or tidings sentiment")
	}
	records, err := s.RunStudy(ctx, plan, a.observer)
	if err != nil {
		return err
	}
	indices, err := s.StudyIndices(ctx, plan)
	if err != nil {
		return err
	}
	var files []string
	if output.Path != "" {
		if files, err = a.save(output, indices[0].Sheet); err != nil {
			return err
		}
	}
	return a.show(summariseRuns(name, records, indices), func() {
		for _, record := range records {
			a.runRecord(record)
		}
		for _, index := range indices {
			a.line("")
			a.sheet(index.Sheet)
		}
		a.wrote(files)
	})
}

// outline shows the folds of each run of a study.
func (a *app) outline(ctx context.Context, s *service.Service, plan study.Study) error {
	type outline struct {
		Name string `json:"name"`
		figure.Folds
	}
	var outlines []outline
	for _, spec := range plan.Runs {
		folds, err := s.Outline(ctx, spec)
		if err != nil {
			return fmt.Errorf("%s: %w", spec.RunName(), err)
		}
		outlines = append(outlines, outline{spec.RunName(), folds})
	}
	return a.show(outlines, func() {
		for _, o := range outlines {
			if len(o.Schedule) == 0 {
				a.line("%s does not train, so it has no folds.", o.Name)
				continue
			}
			a.line("%s", o.Name)
			if a.table(o.Table); o.Locked != "" {
				a.line("The period from %s is locked: it is scored, but left out of every test.", o.Locked)
			}
		}
	})
}

// refuseZero keeps a 0 typed for one of these flags from being taken for "use the default".
func refuseZero(command *cobra.Command, names ...string) {
	command.PreRunE = func(*cobra.Command, []string) error {
		for _, name := range names {
			if flag := command.Flag(name); flag != nil && flag.Changed && flag.Value.String() == "0" {
				return fmt.Errorf("--%s must be more than 0", name)
			}
		}
		return nil
	}
}

// summariseRuns gives a single run's record, or the totals of several beside their records, with any sentiment indices.
func summariseRuns(name string, records []study.Record, indices []service.Sentiment) any {
	if len(records) == 1 {
		return struct {
			study.Record
			Sentiment []service.Sentiment `json:"sentiment,omitempty"`
		}{records[0], indices}
	}
	total := struct {
		Name      string              `json:"name"`
		Folds     int                 `json:"folds"`
		Reused    int                 `json:"reused"`
		Device    string              `json:"device"`
		Runs      []study.Record      `json:"runs"`
		Sentiment []service.Sentiment `json:"sentiment,omitempty"`
	}{Name: name, Device: "cpu", Runs: records, Sentiment: indices}
	for _, record := range records {
		total.Folds, total.Reused = total.Folds+record.Folds, total.Reused+record.Reused
		if record.Device != "cpu" {
			total.Device = record.Device
		}
	}
	return total
}

func (a *app) runRecord(r study.Record) {
	a.markSynthetic(r.Synthetic)
	t := figure.RunTable(r)
	t.Columns = []figure.Column{{Name: "Run"}, {Name: r.Name}}
	a.table(t)
	if r.Sweep != nil {
		a.table(figure.ChoiceTable(r))
	}
	if r.Folds > 0 {
		a.table(figure.FoldTable(r.Schedule))
	}
	a.leftOut(r.LeftOut)
}

func (a *app) runCommands() []*cobra.Command {
	return []*cobra.Command{a.pluginsCommand(), a.runCommand(), a.runsCommand()}
}
