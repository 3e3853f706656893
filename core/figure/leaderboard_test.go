package figure

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/econ"
	"tidings/core/evaluate"
)

func TestTheLeaderboardRanksFactorsAndNamesWhoBeatsWhom(t *testing.T) {
	result := func(name string, mean float64, sign int) evaluate.Result {
		return evaluate.Result{Name: name, RankIC: evaluate.Summary{Days: 250, Mean: &mean}, Interval: econ.Difference{Low: new(mean - 0.02), High: new(mean + 0.02), Winner: sign}}
	}
	pair := func(a, b string, winner int) evaluate.Pair {
		return evaluate.Pair{A: a, B: b, Difference: econ.Difference{Winner: winner}}
	}
	c := evaluate.Comparison{
		Scope: evaluate.Scope{Options: evaluate.Options{Horizon: 5}}, Variants: 9,
		Factors: []evaluate.Result{result("low", -0.05, -1), {Name: "thin", Sparse: true}, result("high", 0.08, 1), result("middle", 0.025, 0)},
		Pairs:   []evaluate.Pair{pair("low", "high", -1), pair("low", "middle", -1), pair("high", "middle", 0), pair("thin", "high", 0)},
	}
	assert.Equal(t, [][]string{
		{"high", "0.0800", "0.060 to 0.100", "–", "–", "above zero", "unbeaten, and beats 1 of 3"},
		{"middle", "0.0250", "0.005 to 0.045", "–", "–", "not distinguishable", "unbeaten, and beats 1 of 3"},
		{"low", "-0.0500", "-0.070 to -0.030", "–", "–", "below zero", "beaten by high and 1 more"},
		{"thin", "–", "–", "–", "–", "too sparse to tell", "not distinguishable"},
	}, leaderboard(c, evaluate.Finished).Rows)
	assert.Equal(t, []string{
		"high has the highest mean Rank IC: 0.0800 with the 5-day return, over 250 dates.",
		"That differs from zero, even allowing for the 9 factors tried.", "It beats 1 of the other 3 by more than chance.",
	}, comparisonAbstract(c))
}
