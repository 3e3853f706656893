// Package tone is what the plugins that score one text from its bag of words have in common:
// their vocabulary, samples, plan, artifact, scoring and explanations. Each adds how it learns.
package tone

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"

	"tidings/plugins/sdk"
)

// Params are the parameters that every such plugin has beside its own.
type Params struct {
	Protocol       string  `json:"protocol" enum:"standard,paper" jsonschema:"standard: learn labels if there are any, and trade a decayed 30-day sum at the next close. paper: learn the return around publication, and trade each day's scores at its own close"`
	UserDictionary string  `json:"user_dictionary" jsonschema:"A file of words to keep whole, one a line, each with an optional count"`
	StopWords      bool    `json:"stop_words" jsonschema:"Leave out the built-in list of function words"`
	StopWordsFile  string  `json:"stop_words_file" jsonschema:"A file of more words to leave out"`
	MinDocuments   int     `json:"min_documents" minimum:"1" jsonschema:"Keep the words found in at least this many training texts"`
	MaxWords       int     `json:"max_words" minimum:"1" jsonschema:"Keep at most this many words, the most widespread"`
	PerDay         int     `json:"per_day" minimum:"0" jsonschema:"The most training texts to keep of one day; 0 keeps all"`
	Evidence       float64 `json:"evidence" minimum:"0" jsonschema:"The t statistic that the scores must reach on the validation texts, or else they are all 0; 0 keeps a weak model, with a warning"`
}

// DefaultParams suit a corpus of a few thousand texts or more.
func DefaultParams() Params {
	return Params{Protocol: "standard", StopWords: true, MinDocuments: 10, MaxWords: 10000}
}

// Schema describes Params and a plugin's own flat struct of defaults as one set of parameters.
func Schema[Own any](defaults Own) json.RawMessage {
	var own, shared jsonschema.Schema
	err := errors.Join(json.Unmarshal(sdk.SchemaOf(defaults), &own), json.Unmarshal(sdk.SchemaOf(DefaultParams()), &shared))
	maps.Copy(own.Properties, shared.Properties)
	own.PropertyOrder = append(names[Own](), names[Params]()...)
	schema, marshalErr := json.Marshal(own)
	if err = errors.Join(err, marshalErr); err != nil {
		panic(err)
	}
	return schema
}

func names[P any]() (names []string) {
	for field := range reflect.TypeFor[P]().Fields() {
		names = append(names, field.Tag.Get("json"))
	}
	return names
}

// Plan asks for one text a sample, and refuses a word list that cannot be read.
func (*Plugin[M]) Plan(_ context.Context, raw json.RawMessage, _ string) (sdk.Plan, error) {
	p, err := sdk.Decode[Params](raw)
	if err != nil {
		return sdk.Plan{}, err
	}
	lists, err := readLists(p)
	plan := sdk.Plan{
		Fields:      []sdk.Field{sdk.Title, sdk.Body},
		Target:      sdk.Target{Kind: sdk.LabelOrPublication},
		Aggregation: sdk.Aggregation{Kind: sdk.DecayedSum, Days: 30},
		Outside:     lists.sources,
	}
	if p.Protocol == "paper" {
		plan.Target.Kind, plan.Trade, plan.Aggregation = sdk.PublicationTarget, sdk.SameClose, sdk.Aggregation{Kind: sdk.SameDay}
	}
	return plan, err
}
