// Command tidings-plugin-rpbf scores an analyst report by boosted trees on pairs of neighbouring words, with synonyms taken as one.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"tidings/plugins/internal/boost"
	"tidings/plugins/internal/reports"
	"tidings/plugins/internal/terms"
	"tidings/plugins/internal/tone"
	"tidings/plugins/sdk"
)

func main() { tone.Serve(newPlugin()) }

func newPlugin() boost.Plugin[bigrams] { return boost.Plugin[bigrams]{Method: &method{}} }

type params struct {
	Cilin        string  `json:"cilin" jsonschema:"The Tongyici Cilin, as a text file. Empty groups synonyms by each fold's word vectors."`
	Similarity   float64 `json:"similarity" minimum:"0" maximum:"1" jsonschema:"Without cilin, the cosine from which two words may be synonyms. 1 groups none."`
	Words        int     `json:"words" minimum:"2" maximum:"8000" jsonschema:"How many of the training reports' most widespread words to pair."`
	Bigrams      int     `json:"bigrams" minimum:"1" maximum:"100000" jsonschema:"How many of the most widespread pairs to count."`
	MinDocuments int     `json:"min_documents" minimum:"1" jsonschema:"Use only words and pairs found in at least this many training reports."`
	boost.Params
}

type method struct{ reader terms.Reader }

func (*method) Describe() sdk.Description {
	return sdk.Description{
		Name: "rpbf", Version: "1.0.0", Summary: "XGBoost on an analyst report's frequent pairs of words, with synonyms taken as one",
		Schema: sdk.SchemaOf(params{Similarity: 0.8, Words: 3000, Bigrams: 2000, MinDocuments: 3, Params: boost.Defaults()}),
	}
}

func (*method) Outside(encoded json.RawMessage) ([]sdk.Resource, error) {
	p, err := sdk.Decode[params](encoded)
	if err != nil || p.Cilin == "" {
		return nil, err
	}
	_, source, err := readCilin(p.Cilin)
	return []sdk.Resource{source}, err
}

func (m *method) Learn(ctx context.Context, job *sdk.FitJob) (lesson boost.Lesson[bigrams], err error) {
	p, err := sdk.Decode[params](job.Params)
	if err != nil {
		return lesson, err
	}
	corpus, err := m.reader.ReadReports(ctx, &job.Job)
	if err != nil {
		return lesson, err
	}
	training := reports.Documents(job.Train)
	words := commonWords(corpus, training, p)
	if len(words) < 2 {
		return lesson, fmt.Errorf("%w: fewer than two words are in %d of the %d training reports", sdk.ErrUnfit, p.MinDocuments, len(training))
	}
	var b bigrams
	var method string
	if b.Groups, method, err = synonyms(ctx, p, words, corpus, *job); err != nil {
		return lesson, err
	}
	spelling := newSpeller(b.Groups).of(corpus)
	b.Pairs = commonPairs(spelling, training, len(b.Groups), p)
	return boost.Lesson[bigrams]{Features: b, Rows: b.rows(spelling), Kind: "bigrams", Findings: []sdk.Finding{groupFinding(b.Groups, method)}}, nil
}

func (m *method) Rows(ctx context.Context, b bigrams, job sdk.Job) ([][]int32, error) {
	corpus, err := m.reader.ReadReports(ctx, &job)
	if err != nil {
		return nil, err
	}
	return b.rows(newSpeller(b.Groups).of(corpus)), nil
}

// Locate reads the document as a corpus with an entry for each token, so that a word's number gives its place.
func (m *method) Locate(b bigrams, d sdk.Document) (found []boost.Occurrence, _ error) {
	speller := newSpeller(b.Groups)
	find := func(content string, offset int) {
		tokens := slices.Collect(m.reader.Clauses(content))
		corpus := terms.Corpus{Texts: [][]int32{nil, nil}}
		for i, token := range tokens {
			corpus.Words, corpus.Texts[0] = append(corpus.Words, token.Text), append(corpus.Texts[0], int32(i))
		}
		speller.of(corpus).eachPair(0, func(p pair, first, last int32) {
			if column := slices.Index(b.Pairs, p); column >= 0 {
				found = append(found, boost.Occurrence{Column: column, Start: offset + tokens[first].Offset, End: offset + tokens[last].End})
			}
		})
	}
	find(d.Title, 0)
	find(d.Body, len(d.Text())-len(d.Body))
	return found, nil
}
