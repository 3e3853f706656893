package main

import (
	"encoding/json"
	"os"

	"tidings/plugins/sdk"
)

// workload is the Job of bench/han/jobs.py.
type workload struct {
	Documents               []string
	Train, Validation, Test []example
}

type example struct {
	Items [][2]int // document and days ago
	Label int
}

func readWorkload(path string) (w workload, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return w, err
	}
	err = json.Unmarshal(content, &w)
	return w, err
}

// packer gives a job only the documents that its samples use, as the host does.
type packer struct {
	texts     []string
	indexOf   map[int]int
	documents []sdk.Document
}

func (w workload) newPacker() *packer { return &packer{texts: w.Documents, indexOf: map[int]int{}} }

func (p *packer) pack(examples []example) []sdk.Example {
	packed := make([]sdk.Example, len(examples))
	for i, e := range examples {
		packed[i].Class, packed[i].Target = e.Label, float64(e.Label)
		for _, item := range e.Items {
			if _, seen := p.indexOf[item[0]]; !seen {
				p.indexOf[item[0]], p.documents = len(p.documents), append(p.documents, sdk.Document{Title: p.texts[item[0]]})
			}
			packed[i].Items = append(packed[i].Items, sdk.Item{Document: p.indexOf[item[0]], DaysAgo: item[1]})
		}
	}
	return packed
}

// withDefaults fills in the parameters that overrides leaves out.
func withDefaults(description sdk.Description, overrides string) (json.RawMessage, error) {
	var schema struct {
		Properties map[string]struct{ Default json.RawMessage }
	}
	if err := json.Unmarshal(description.Schema, &schema); err != nil {
		return nil, err
	}
	params := map[string]json.RawMessage{}
	for name, property := range schema.Properties {
		params[name] = property.Default
	}
	if err := json.Unmarshal([]byte(overrides), &params); err != nil {
		return nil, err
	}
	return json.Marshal(params)
}
