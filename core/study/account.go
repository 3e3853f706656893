package study

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"gonum.org/v1/gonum/floats"

	"tidings/plugins/sdk"
)

// explain asks each of a model's fits, one for each seed, to account for a sample, and returns their mean.
func (m *model) explain(ctx context.Context, fits []string, s sample, approach Approach) (mean sdk.Explanation, err error) {
	var packer packer
	job := sdk.ExplainJob{ScoreJob: sdk.ScoreJob{Samples: []sdk.Sample{packer.sample(s)}}, Method: approach.Method}
	if job.Options, err = m.optionsOf(approach); err != nil {
		return mean, err
	}
	var accounts []sdk.Explanation
	for _, key := range fits {
		artifact, err := m.artifact(ctx, key)
		if err != nil {
			return mean, err
		}
		if job.Job, err = m.job(ctx, artifact, packer.texts, false); err != nil {
			return mean, err
		}
		answers, err := m.Runner.Plugin.Explain(ctx, job)
		if err != nil {
			return mean, err
		}
		if len(answers) != 1 {
			return mean, fmt.Errorf("%s returned %d explanations of one sample", m.Identity.Plugin, len(answers))
		}
		if err := cmp.Or(checkAccount(answers[0], s), checkArrays(answers[0].Arrays)); err != nil {
			return mean, fmt.Errorf("%s %w", m.Identity.Plugin, err)
		}
		accounts = append(accounts, answers[0])
	}
	return meanAccount(accounts), nil
}

// optionsOf completes the options of a method that the plugin lists. The plugin judges any other name.
func (m *model) optionsOf(approach Approach) (json.RawMessage, error) {
	plugin := m.Runner.Plugin.Description()
	listed := slices.IndexFunc(plugin.Methods, func(method sdk.Method) bool { return method.Name == approach.Method })
	switch {
	case !plugin.Explains && (!m.readsWords() || len(plugin.Methods) == 0):
		return nil, fmt.Errorf("%s cannot explain its scores; tidings export scores gives each text's", plugin.Name)
	case listed >= 0:
		method := sdk.Description{Name: approach.Method, Schema: plugin.Methods[listed].Schema}
		for _, key := range slices.Sorted(maps.Keys(approach.Params)) {
			if !hasParam(method, key) {
				return nil, fmt.Errorf("%s has no option %q; tidings plugins %s lists its options", method.Name, key, plugin.Name)
			}
		}
		return resolveParams(method, Model{Params: approach.Params})
	case len(approach.Params) > 0:
		return nil, fmt.Errorf("--param needs a --method that has options; tidings plugins %s lists them", plugin.Name)
	}
	return nil, nil
}

// checkAccount says what a plugin did wrong in explaining a sample.
func checkAccount(e sdk.Explanation, s sample) error {
	lengths := make([]int, len(s.items))
	for i, item := range s.items {
		lengths[i] = utf8.RuneCountInString(item.view.Text())
	}
	sum, size := e.Base, math.Abs(e.Base)
	for _, span := range e.Spans {
		if span.Item < 0 || span.Item >= len(lengths) {
			return fmt.Errorf("put %q in text %d of a sample of %d", span.Term, span.Item+1, len(lengths))
		}
		if span.Start < 0 || span.End < span.Start || span.End > lengths[span.Item] {
			return fmt.Errorf("put %q at characters %d to %d of a text of %d", span.Term, span.Start, span.End, lengths[span.Item])
		}
		sum, size = sum+span.Weight, size+math.Abs(span.Weight)
	}
	switch days := s.items[0].daysAgo + 1; {
	case e.Score.Abstain:
	case len(e.Documents) > 0 && len(e.Documents) != len(s.items):
		return fmt.Errorf("weighed %d texts of a sample of %d", len(e.Documents), len(s.items))
	case len(e.Days) > 0 && len(e.Days) < days:
		return fmt.Errorf("weighed %d days of a sample of %d", len(e.Days), days)
	case !finite(sum + e.Score.Value + floats.Sum(e.Documents) + floats.Sum(e.Days)):
		return fmt.Errorf("gave the score %g an explanation that is not finite", e.Score.Value)
	case e.Method == sdk.Contributions && math.Abs(sum-e.Score.Value) > 1e-5*size+1e-12:
		return fmt.Errorf("gave contributions that add up to %g, not to its score of %g", sum, e.Score.Value)
	}
	return nil
}

// meanAccount averages over the seeds that have an opinion, as a run averages their scores.
func meanAccount(accounts []sdk.Explanation) sdk.Explanation {
	mean := sdk.Explanation{Method: accounts[0].Method, Note: accounts[0].Note, Signed: accounts[0].Signed, Arrays: accounts[0].Arrays}
	accounts = slices.DeleteFunc(accounts, func(a sdk.Explanation) bool { return a.Score.Abstain })
	mean.Score.Abstain = len(accounts) == 0
	share := 1 / float64(len(accounts))
	add := func(sums, weights []float64) []float64 {
		sums = append(sums, make([]float64, max(len(weights)-len(sums), 0))...)
		floats.AddScaled(sums[:len(weights)], share, weights)
		return sums
	}
	for _, account := range accounts {
		mean.Score.Value, mean.Base = mean.Score.Value+share*account.Score.Value, mean.Base+share*account.Base
		mean.Documents, mean.Days = add(mean.Documents, account.Documents), add(mean.Days, account.Days)
		for _, span := range account.Spans {
			span.Weight *= share
			mean.Spans = append(mean.Spans, span)
		}
	}
	return mean
}

// isSigned reports whether an account's weights have a direction, unlike attention.
func isSigned(e sdk.Explanation) bool {
	return e.Signed || e.Method == sdk.Contributions || slices.ContainsFunc(e.Spans, func(s sdk.Span) bool { return s.Weight < 0 })
}
