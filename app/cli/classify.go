package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/report"
	"tidings/core/study"
)

func (a *app) classifyCommand() *cobra.Command {
	var spec study.ClassifySpec
	var finish func(string) error
	var showFindings bool
	var output report.Output
	command := a.command("classify PLUGIN --texts NAME", "Measure how well a plugin predicts a corpus's labels", 1, 1,
		func(ctx context.Context, s *service.Service, args []string) error {
			if err := finish(args[0]); err != nil {
				return err
			}
			c, err := s.Classify(ctx, spec, a.observer(spec.Plugin))
			if err != nil {
				return err
			}
			sheet := figure.ClassifierSheet(c)
			if showFindings || output.Path != "" {
				sheet = figure.WithFindings(sheet, c)
			}
			if sheet, err = s.CiteClassifiers(ctx, sheet, c); err != nil {
				return err
			}
			if err := a.showSheet(c, sheet, output); err != nil || a.asJSON {
				return err
			}
			for _, outside := range c.Outside {
				a.line("Outside knowledge: %s.", outside)
			}
			if c.Artifact != "" {
				a.line("The model is in %s", c.Artifact)
			}
			return nil
		})
	flags := command.Flags()
	finish = modelFlags(flags, &spec.Model)
	flags.StringVar(&spec.Texts, "texts", "", "the labelled corpus")
	flags.StringVar(&spec.TestTexts, "test-texts", "", "another `corpus` to test on, less the texts that the first also has")
	flags.StringVar(&spec.Name, "name", "", "the name of the classifier (default: the plugin's and the corpora's, joined by -)")
	flags.StringVar(&spec.Split, "split", "", fmt.Sprintf("the shares of training, validation and test (default %s, or %s with --test-texts)", study.DefaultSplit, study.DefaultTransferSplit))
	flags.StringVar(&spec.Order, "order", "", "time or shuffled (default: time where there are times)")
	flags.BoolVar(&spec.ScoreAll, "score-all", false, "also score the training and unlabelled texts, so that tidings review has them")
	flags.BoolVar(&showFindings, "findings", false, "also print what the model learned, such as its top words")
	outputFlags(command, &output)
	cobra.CheckErr(command.MarkFlagRequired("texts"))
	return command
}

func (a *app) classifiersCommand() *cobra.Command {
	var output report.Output
	command := a.command("classifiers [CLASSIFIER...]", "List the classifiers, show one, or set several side by side", 0, many,
		func(ctx context.Context, s *service.Service, names []string) error {
			if len(names) == 0 && output.Path == "" {
				return a.listClassifiers(ctx, s)
			}
			rivalry, err := s.CompareClassifiers(ctx, service.ClassifiersRequest{Names: names})
			if err != nil {
				return err
			}
			return a.showSheet(rivalry, rivalry.Sheet, output)
		})
	outputFlags(command, &output)
	return command
}

func (a *app) listClassifiers(ctx context.Context, s *service.Service) error {
	classifiers, err := s.Classifiers(ctx)
	if err != nil {
		return err
	}
	return a.show(classifiers, func() {
		t := textTable("When", "Name", "Plugin", "Texts", "Tested on", "Split", "Order")
		for _, c := range classifiers {
			addRow(&t, c.Started.Local().Format("2006-01-02 15:04"), marked(c.Name, c.Outdated), c.Spec.Plugin, c.Spec.Texts, c.Spec.TestCorpus(), c.Spec.Split, c.Spec.Order)
		}
		a.table(t)
	})
}

func (a *app) reviewCommand() *cobra.Command {
	var request study.ReviewRequest
	command := a.command("review CLASSIFIER", "List a classifier's texts, the least certain first, to check their labels", 1, 1,
		func(ctx context.Context, s *service.Service, args []string) error {
			request.Classifier = args[0]
			review, err := s.Review(ctx, request)
			if err != nil {
				return err
			}
			return a.show(review, func() {
				a.line("%s: %d of %d texts", review.Classifier, len(review.Texts), review.Total)
				a.table(figure.ReviewTable(review))
			})
		})
	flags := command.Flags()
	flags.StringVar(&request.Part, "part", "", "train, validation, unlabelled or test (default: all but the test texts)")
	flags.StringVar(&request.Order, "order", "", "uncertain, or mistakes for the most confident disagreements first (default uncertain)")
	flags.IntVar(&request.Limit, "limit", study.DefaultReviewPage, "how many texts to list")
	flags.IntVar(&request.Offset, "offset", 0, "how many texts to skip")
	refuseZero(command, "limit")
	return command
}

func (a *app) correctCommand() *cobra.Command {
	var label string
	var withdraw bool
	command := a.command("correct CLASSIFIER DOCUMENT (--label LABEL | --withdraw)", "Give a text your own label, for classifiers to train on", 2, 2,
		func(ctx context.Context, s *service.Service, args []string) error {
			document, err := strconv.ParseInt(args[1], 10, 64)
			if err != nil {
				return fmt.Errorf("%q is not a document's number; tidings review lists them", args[1])
			}
			if withdraw == (label != "") {
				return errors.New("give either --label or --withdraw")
			}
			verdict, err := s.Correct(ctx, study.Correction{Classifier: args[0], Document: document, Label: label})
			if err != nil {
				return err
			}
			return a.show(verdict, func() { a.table(figure.ReviewTable(study.Review{Texts: []study.Verdict{verdict}})) })
		})
	command.Flags().StringVar(&label, "label", "", "one of the classifier's classes")
	command.Flags().BoolVar(&withdraw, "withdraw", false, "return to the imported label")
	return command
}
