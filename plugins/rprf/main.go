// Command tidings-plugin-rprf scores an analyst report by boosted trees on the regular expressions that its clauses match.
package main

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"tidings/plugins/internal/boost"
	"tidings/plugins/internal/text"
	"tidings/plugins/internal/tone"
	"tidings/plugins/rprf/expression"
	"tidings/plugins/sdk"
)

func main() { tone.Serve(newPlugin()) }

func newPlugin() boost.Plugin[columns] { return boost.Plugin[columns]{Method: &method{}} }

type params struct {
	Expressions string `json:"expressions" jsonschema:"A file of your own expressions. One with a built-in expression's name replaces it."`
	BuiltIn     bool   `json:"built_in" jsonschema:"Use the built-in expressions too."`
	boost.Params
}

type columns []expression.Expression

func (c columns) Names() []string {
	names := make([]string, len(c))
	for i, e := range c {
		names[i] = e.Name
	}
	return names
}

// method keeps the last matcher that it compiled.
type method struct {
	mutex    sync.Mutex
	compiled columns
	matcher  *expression.Matcher
}

func (*method) Describe() sdk.Description {
	return sdk.Description{
		Name: "rprf", Version: "1.0.0", Summary: "XGBoost on the regular expressions that an analyst report's clauses match",
		Schema: sdk.SchemaOf(params{BuiltIn: true, Params: boost.Defaults()}),
	}
}

func (m *method) Outside(encoded json.RawMessage) ([]sdk.Resource, error) {
	c, sources, err := readExpressions(encoded)
	if err == nil {
		_, err = m.compile(c)
	}
	return sources, err
}

func (m *method) compile(c columns) (*expression.Matcher, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.matcher == nil || !slices.Equal(m.compiled, c) {
		matcher, err := expression.Compile(c)
		if err != nil {
			return nil, err
		}
		m.matcher, m.compiled = matcher, c
	}
	return m.matcher, nil
}

func (m *method) Learn(ctx context.Context, job *sdk.FitJob) (boost.Lesson[columns], error) {
	c, _, err := readExpressions(job.Params)
	if err != nil {
		return boost.Lesson[columns]{}, err
	}
	rows, err := m.Rows(ctx, c, job.Job)
	if err != nil {
		return boost.Lesson[columns]{}, err
	}
	return boost.Lesson[columns]{Features: c, Rows: rows, Kind: "expressions", Findings: c.coverage(rows, slices.Concat(job.Train, job.Validation))}, nil
}

// Rows lists each expression once, however often it matches.
func (m *method) Rows(ctx context.Context, c columns, job sdk.Job) ([][]int32, error) {
	matcher, err := m.compile(c)
	if err != nil {
		return nil, err
	}
	rows := make([][]int32, len(job.Documents))
	return rows, text.InBatches(ctx, len(rows), "matching", job.Report, func(start, end int) {
		var matches []expression.Match
		for i := start; i < end; i++ {
			matches = matcher.Find(job.Documents[i].Text(), matches)
			row := make([]int32, len(matches))
			for k, match := range matches {
				row[k] = int32(match.Expression)
			}
			slices.Sort(row)
			rows[i] = slices.Compact(row)
		}
	})
}

func (m *method) Locate(c columns, d sdk.Document) (found []boost.Occurrence, err error) {
	matcher, err := m.compile(c)
	if err != nil {
		return nil, err
	}
	for _, match := range matcher.Find(d.Text(), nil) {
		found = append(found, boost.Occurrence{Column: match.Expression, Start: match.Start, End: match.End})
	}
	return found, nil
}
