package service

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tidings/core/figure"
	"tidings/core/store"
	"tidings/core/study"
	"tidings/core/table"
)

// Classify measures how well a plugin predicts a corpus's labels, and stores the result.
func (s *Service) Classify(ctx context.Context, spec study.ClassifySpec, observer study.Observer) (study.Classification, error) {
	return withRunner(ctx, s.launch(ctx, spec.Plugin, observer), func(r study.Runner) (study.Classification, error) { return r.Classify(ctx, spec) })
}

// Classifier is a stored classifier in brief.
type Classifier struct {
	Name     string             `json:"name"`
	Spec     study.ClassifySpec `json:"spec" doc:"Classifying with it again retrains"`
	Classes  []string           `json:"classes"`
	Started  time.Time          `json:"started"`
	Outdated *study.Outdated    `json:"outdated,omitempty" doc:"Set if its texts have changed since it trained"`
}

// Classifiers lists the stored classifiers, newest first.
func (s *Service) Classifiers(ctx context.Context) ([]Classifier, error) {
	stored, err := study.Classifiers(ctx, s.workspace)
	if err != nil {
		return nil, err
	}
	changes, err := s.workspace.Changes(ctx)
	list := make([]Classifier, len(stored))
	for i, c := range stored {
		list[i] = Classifier{c.Name, c.Spec, c.ClassNames(), c.Started, study.Past{Changes: changes}.OfClassifier(c)}
	}
	return list, err
}

// ClassifiersRequest names stored classifiers.
type ClassifiersRequest struct {
	Names []string `json:"names"`
}

// Rivalry is the results of classifiers, and their sheet.
type Rivalry struct {
	study.Rivalry
	Sheet figure.Sheet `json:"-"`
}

// CompareClassifiers shows one classifier in full, or several side by side.
func (s *Service) CompareClassifiers(ctx context.Context, r ClassifiersRequest) (Rivalry, error) {
	rivalry, err := study.CompareClassifiers(ctx, s.workspace, r.Names)
	if err != nil {
		return Rivalry{}, err
	}
	sheet, err := s.CiteClassifiers(ctx, figure.ClassifiersSheet(rivalry), rivalry.Classifiers...)
	return Rivalry{rivalry, sheet}, err
}

// CiteClassifiers closes a sheet with the files of the texts that classifiers trained and were tested on, and warns of any that is stale.
func (s *Service) CiteClassifiers(ctx context.Context, sheet figure.Sheet, classifiers ...study.Classification) (figure.Sheet, error) {
	changes, err := s.workspace.Changes(ctx)
	if err != nil {
		return sheet, err
	}
	var from sources
	for _, c := range classifiers {
		if outdated := (study.Past{Changes: changes}).OfClassifier(c); outdated.IsStale() {
			sheet.Warnings = slices.Insert(sheet.Warnings, 0, outdated.Reason)
		}
		from.corpora = append(from.corpora, c.Spec.Texts, c.Spec.TestCorpus())
	}
	return s.cite(ctx, sheet, from)
}

// Review returns a page of the texts that a classifier scored.
func (s *Service) Review(ctx context.Context, r study.ReviewRequest) (study.Review, error) {
	return study.ReviewLabels(ctx, s.workspace, r)
}

// Correct gives a text the user's label.
func (s *Service) Correct(ctx context.Context, r study.Correction) (study.Verdict, error) {
	return study.Correct(ctx, s.workspace, r)
}

// runOrClassifier finds the model of a name. A run comes before a classifier.
func (s *Service) runOrClassifier(ctx context.Context, name string) (_ study.Record, isClassifier bool, _ error) {
	run, err := s.finishedRun(ctx, name)
	if err != nil {
		if classifier, missing := study.ClassifierRecord(ctx, s.workspace, name); missing == nil {
			return classifier, true, nil
		}
	}
	return run, false, err
}

// correctionGrid has a row for each version of each correction, oldest first.
func (s *Service) correctionGrid(ctx context.Context, name string, overview Overview) (grid, error) {
	if !slices.ContainsFunc(overview.Corpora, func(c store.CorpusInfo) bool { return c.Name == name }) {
		return grid{}, fmt.Errorf("there is no corpus named %q; tidings status lists them", name)
	}
	history, err := s.workspace.Corrections(ctx, name)
	return grid{columns(table.Text, "corrected_at", "title", "body", "label"), func(yield func([]any) bool) {
		for _, c := range history {
			if !yield([]any{c.Made.UTC().Format(time.RFC3339), c.Title, c.Body, c.Label}) {
				return
			}
		}
	}}, err
}
