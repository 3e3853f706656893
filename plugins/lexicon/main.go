// The lexicon plugin scores Chinese and English text by the positive and negative
// terms in it, allowing for negation. It learns nothing.
package main

import (
	"context"
	"encoding/json"

	"tidings/plugins/internal/text"
	"tidings/plugins/sdk"
)

func main() { sdk.Serve(lexicon{}) }

type params struct {
	PositiveFile  string `json:"positive_file" jsonschema:"A UTF-8 file of positive terms, one a line"`
	NegativeFile  string `json:"negative_file" jsonschema:"A UTF-8 file of negative terms, one a line"`
	WeightsFile   string `json:"weights_file" jsonschema:"A UTF-8 file with a term and its weight on each line"`
	BuiltIn       bool   `json:"built_in" jsonschema:"Use the built-in terms too; turn off to use your files alone"`
	Inflections   bool   `json:"inflections" jsonschema:"Let an English term match its forms in -s, -ed and -ing"`
	NegationReach int    `json:"negation_reach" minimum:"0" maximum:"50" jsonschema:"How many words a negation reaches within its clause; two Chinese characters count as a word, and 0 ignores negation"`
}

func defaultParams() params { return params{BuiltIn: true, Inflections: true, NegationReach: 4} }

type lexicon struct{}

func (lexicon) Describe() sdk.Description {
	return sdk.Description{
		Name:    "lexicon",
		Version: "1",
		Summary: "Counts positive and negative terms, with negation, in Chinese and English.",
		Devices: []string{sdk.DeviceCPU},
		Schema:  sdk.SchemaOf(defaultParams()),
	}
}

// Plan reads the user's files, so that a bad one is refused before anything is stored.
func (lexicon) Plan(_ context.Context, raw json.RawMessage, _ string) (sdk.Plan, error) {
	_, sources, err := loadDictionary(raw)
	if err != nil {
		return sdk.Plan{}, err
	}
	return sdk.Plan{
		Fields:      []sdk.Field{sdk.Title, sdk.Body},
		Aggregation: sdk.Aggregation{Kind: sdk.DecayedSum, Days: 30},
		Outside:     sources,
	}, nil
}

// Score gives the mean weight of a sample's terms, and abstains if it has none.
func (lexicon) Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	dictionary, _, err := loadDictionary(job.Params)
	if err != nil {
		return nil, err
	}
	tallies, err := text.Map(ctx, job.Documents, "scoring", job.Report, func(document sdk.Document) tally {
		return dictionary.tally(document.Text())
	})
	if err != nil {
		return nil, err
	}
	scores := make([]sdk.Score, len(job.Samples))
	for i, sample := range job.Samples {
		var total tally
		for _, item := range sample.Items {
			total.weight += tallies[item.Document].weight
			total.terms += tallies[item.Document].terms
		}
		if total.terms == 0 {
			scores[i].Abstain = true
		} else {
			scores[i].Value = total.weight / float64(total.terms)
		}
	}
	return scores, nil
}
