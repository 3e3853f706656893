// Command tidings-plugin-wfr makes a factor of analysts' own forecast revisions: the
// recency-weighted mean of each broker's latest. It is the benchmark of the report factors.
package main

import (
	"context"
	"encoding/json"

	"tidings/plugins/sdk"
)

func main() { sdk.Serve(wfr{}) }

type wfr struct{}

func (wfr) Describe() sdk.Description {
	return sdk.Description{
		Name: "wfr", Version: "1.0.0", Summary: "The recency-weighted mean of each broker's latest forecast revision",
		Devices: []string{sdk.DeviceCPU}, Schema: sdk.SchemaOf(struct{}{}),
	}
}

func (wfr) Plan(context.Context, json.RawMessage, string) (sdk.Plan, error) {
	return sdk.Plan{Fields: []sdk.Field{sdk.Revision}, Aggregation: sdk.Aggregation{Kind: sdk.LatestPerBroker, Days: 180}}, nil
}

// Score gives the revision, in percent.
func (wfr) Score(_ context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	scores := make([]sdk.Score, len(job.Samples))
	for i, sample := range job.Samples {
		scores[i].Value = job.Documents[sample.Document()].Revision
	}
	return scores, nil
}
