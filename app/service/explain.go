package service

import (
	"context"
	"slices"

	"tidings/core/figure"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

// ExplainRequest asks about one text.
type ExplainRequest struct {
	FoldRequest
	study.Question
	Beside string `json:"beside,omitempty" doc:"Another run, whose latest model explains the same text: by the same method if it has it"`
}

// Explanation is the account of a score, and the sheet that shows it.
type Explanation struct {
	study.Explanation
	Beside    *study.Explanation `json:"beside,omitempty"`
	Synthetic bool               `json:"synthetic"`
	Sheet     figure.Sheet       `json:"-"`
}

// Explain says why a run's model scores a text as it does.
func (s *Service) Explain(ctx context.Context, r ExplainRequest) (Explanation, error) {
	first, synthetic, err := s.fitted(ctx, r.FoldRequest)
	if err != nil {
		return Explanation{}, err
	}
	models := []study.Fitted{first}
	if r.Beside != "" {
		second, alsoSynthetic, err := s.fitted(ctx, FoldRequest{Run: r.Beside})
		if err != nil {
			return Explanation{}, err
		}
		models, synthetic = append(models, second), synthetic || alsoSynthetic
	}
	return s.explain(ctx, r.Question, synthetic, models...)
}

func (s *Service) fitted(ctx context.Context, r FoldRequest) (_ study.Fitted, synthetic bool, _ error) {
	run, _, err := s.runOrClassifier(ctx, r.Run)
	if err != nil {
		return study.Fitted{}, false, err
	}
	fitted, err := run.Fitted(r.Fold)
	return fitted, run.Synthetic, err
}

// explain puts a question to one or two stored models. The second uses its usual method if it lacks the one asked for.
func (s *Service) explain(ctx context.Context, q study.Question, synthetic bool, models ...study.Fitted) (Explanation, error) {
	var accounts []study.Explanation
	for i, model := range models {
		e, err := withWarmRunner(ctx, s, model.Plugin, func(runner study.Runner) (study.Explanation, error) {
			if i > 0 && !slices.ContainsFunc(runner.Plugin.Description().Methods, func(m sdk.Method) bool { return m.Name == q.Method }) {
				q.Approach = study.Approach{}
			}
			return runner.Explain(ctx, model, q)
		})
		if err != nil {
			return Explanation{}, err
		}
		accounts = append(accounts, e)
	}
	e := Explanation{Explanation: accounts[0], Synthetic: synthetic, Sheet: figure.ExplanationSheet(accounts, synthetic)}
	if len(accounts) > 1 {
		e.Beside = &accounts[1]
	}
	return e, nil
}

// MapRequest asks for a map of the texts that a fold scored.
type MapRequest struct {
	FoldRequest
	Count int `json:"count,omitempty" doc:"The most texts to draw; by default 500"`
}

// TextMap is a map of texts, and the sheet that draws it.
type TextMap struct {
	study.TextMap
	Synthetic bool         `json:"synthetic"`
	Sheet     figure.Sheet `json:"-"`
}

// Map lays out a run's texts, or a classifier's test texts, by its model's vectors for them.
func (s *Service) Map(ctx context.Context, r MapRequest) (TextMap, error) {
	run, isClassifier, err := s.runOrClassifier(ctx, r.Run)
	if err != nil {
		return TextMap{}, err
	}
	drawn, err := withWarmRunner(ctx, s, run.Plugin, func(runner study.Runner) (study.TextMap, error) {
		if isClassifier {
			return runner.MapClassifier(ctx, run, r.Count)
		}
		return runner.MapRun(ctx, run, r.Fold, r.Count)
	})
	if err != nil {
		return TextMap{}, err
	}
	return TextMap{drawn, run.Synthetic, figure.TextMapSheet(drawn, run.Synthetic)}, nil
}
