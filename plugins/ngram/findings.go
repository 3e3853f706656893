package main

import (
	"cmp"
	"fmt"
	"slices"

	"tidings/plugins/sdk"
)

const ngramsShownPerSide = 15

// strongestNgrams lists the n-grams that raise and lower the score most, highest first.
func strongestNgrams(m model) sdk.Finding {
	type weighted struct {
		ngram  string
		weight float64
	}
	ranked := make([]weighted, len(m.Encoder.Ngrams))
	for i, ngram := range m.Encoder.Ngrams {
		ranked[i] = weighted{ngram, m.polarity(row(m.Coefficients, i, len(m.Classes)))}
	}
	slices.SortStableFunc(ranked, func(a, b weighted) int { return cmp.Compare(b.weight, a.weight) })
	if len(ranked) > 2*ngramsShownPerSide {
		ranked = slices.Delete(ranked, ngramsShownPerSide, len(ranked)-ngramsShownPerSide)
	}
	finding := sdk.Finding{Title: "Most positive and negative n-grams", Chart: sdk.ChartCloud, Columns: []sdk.Column{{Name: "weight"}}}
	for _, r := range ranked {
		finding.Labels = append(finding.Labels, r.ngram)
		finding.Columns[0].Values = append(finding.Columns[0].Values, r.weight)
	}
	return finding
}

// penaltyTrials shows how the penalty was chosen: the lowest loss won.
func penaltyTrials(trials []trial) sdk.Finding {
	finding := sdk.Finding{Title: "Validation loss by c", Chart: sdk.ChartLines, Columns: []sdk.Column{{Name: "log loss"}}}
	for _, t := range trials {
		finding.Labels = append(finding.Labels, fmt.Sprint(t.c))
		finding.Columns[0].Values = append(finding.Columns[0].Values, t.loss)
	}
	return finding
}
