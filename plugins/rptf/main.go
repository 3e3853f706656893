// Command tidings-plugin-rptf scores an analyst report by boosted trees on the counts of its frequent words.
package main

import (
	"context"
	"encoding/json"
	"slices"

	"tidings/plugins/internal/boost"
	"tidings/plugins/internal/reports"
	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/terms"
	"tidings/plugins/internal/tone"
	"tidings/plugins/sdk"
)

func main() { tone.Serve(newPlugin()) }

func newPlugin() boost.Plugin[vocabularies] { return boost.Plugin[vocabularies]{Method: &method{}} }

type params struct {
	TitleWords    int `json:"title_words" minimum:"1" maximum:"100000" jsonschema:"How many of the training titles' most widespread words to count."`
	AbstractWords int `json:"abstract_words" minimum:"1" maximum:"100000" jsonschema:"The same for the abstracts."`
	MinDocuments  int `json:"min_documents" minimum:"1" jsonschema:"Count only words found in at least this many training reports."`
	boost.Params
}

// vocabularies are the columns: the words of titles, and then those of abstracts.
type vocabularies struct {
	Title    []string `json:"title"`
	Abstract []string `json:"abstract"`
}

func (v vocabularies) Names() []string {
	names := slices.Concat(v.Title, v.Abstract)
	for i := range v.Title {
		names[i] += " (title)"
	}
	return names
}

type method struct{ reader terms.Reader }

func (*method) Describe() sdk.Description {
	return sdk.Description{
		Name: "rptf", Version: "1.0.0", Summary: "XGBoost on the frequent words of an analyst report's title and abstract",
		Schema: sdk.SchemaOf(params{TitleWords: 200, AbstractWords: 1000, MinDocuments: 3, Params: boost.Defaults()}),
	}
}

func (*method) Outside(json.RawMessage) ([]sdk.Resource, error) { return nil, nil }

func (m *method) Learn(ctx context.Context, job *sdk.FitJob) (lesson boost.Lesson[vocabularies], err error) {
	p, err := sdk.Decode[params](job.Params)
	if err != nil {
		return lesson, err
	}
	corpus, err := m.reader.ReadReports(ctx, &job.Job)
	if err != nil {
		return lesson, err
	}
	titles, abstracts := corpus.Apart()
	training, stopWords := reports.Documents(job.Train), terms.DefaultStopWords()
	v := vocabularies{titles.Vocabulary(training, stopWords, p.MinDocuments, p.TitleWords), abstracts.Vocabulary(training, stopWords, p.MinDocuments, p.AbstractWords)}
	return boost.Lesson[vocabularies]{Features: v, Rows: v.rows(corpus), Kind: "words"}, nil
}

func (m *method) Rows(ctx context.Context, v vocabularies, job sdk.Job) ([][]int32, error) {
	corpus, err := m.reader.ReadReports(ctx, &job)
	return v.rows(corpus), err
}

func (v vocabularies) rows(corpus terms.Corpus) [][]int32 {
	inTitle, inAbstract := corpus.Places(v.Title), corpus.Places(v.Abstract)
	return sparse.Build(len(corpus.Texts)/2, func(row []int32, document int) []int32 {
		for _, word := range corpus.Texts[2*document] {
			if column := inTitle[word]; column >= 0 {
				row = append(row, column)
			}
		}
		for _, word := range corpus.Texts[2*document+1] {
			if column := inAbstract[word]; column >= 0 {
				row = append(row, int32(len(v.Title))+column)
			}
		}
		return row
	})
}

func (m *method) Locate(v vocabularies, d sdk.Document) (found []boost.Occurrence, _ error) {
	find := func(content string, offset int, words []string, first int) {
		for word := range m.reader.Words(nil, content) {
			if column := slices.Index(words, word.Text); column >= 0 {
				found = append(found, boost.Occurrence{Column: first + column, Start: offset + word.Offset, End: offset + word.End})
			}
		}
	}
	find(d.Title, 0, v.Title, 0)
	find(d.Body, len(d.Text())-len(d.Body), v.Abstract, len(v.Title))
	return found, nil
}
