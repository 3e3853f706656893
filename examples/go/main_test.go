package main

import (
	"encoding/json"
	"math"
	"testing"

	"tidings/plugins/sdk"
)

func sampleOf(document int) sdk.Sample { return sdk.Sample{Items: []sdk.Item{{Document: document}}} }

func TestATextScoresTheMeanWeightOfItsKnownWords(t *testing.T) {
	job := sdk.Job{
		Params: json.RawMessage(`{"min_texts": 1, "shrink": 1}`), Artifact: t.TempDir(), Report: func(sdk.Progress) {},
		Documents: []sdk.Document{{Title: "Profit up"}, {Title: "profit 亏损"}, {Title: "profit again"}, {Title: "PROFIT? 巨额亏损"}, {Title: "unheard of"}},
	}
	train := []sdk.Example{{Sample: sampleOf(0), Target: 1}, {Sample: sampleOf(1), Target: -1}, {Sample: sampleOf(2), Target: 1}}
	if _, err := (plugin{}).Fit(t.Context(), sdk.FitJob{Job: job, Train: train}); err != nil {
		t.Fatal(err)
	}
	scores, err := plugin{}.Score(t.Context(), sdk.ScoreJob{Job: job, Samples: []sdk.Sample{sampleOf(3), sampleOf(4)}})
	if err != nil {
		t.Fatal(err)
	}
	const profit, loss = 1.0 / (3 + 1), -1.0 / (1 + 1) // the sum of the targets, over the texts and the shrinkage
	if want := (profit + loss) / 2; math.Abs(scores[0].Value-want) > 1e-12 {
		t.Errorf("the score is %g, not %g", scores[0].Value, want)
	}
	if !scores[1].Abstain {
		t.Error("it has an opinion of unknown words")
	}
}
