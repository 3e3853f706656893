package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"tidings/plugins/rprf/expression"
	"tidings/plugins/sdk"
	"tidings/plugins/sdk/charset"
)

// builtInDate is the day the built-in expressions last changed: the last they could have seen.
const builtInDate = "2027-01-02"

const largestFile = 4 << 20

// readExpressions returns those that the parameters ask for, and names their sources.
func readExpressions(encoded json.RawMessage) (_ columns, sources []sdk.Resource, err error) {
	p, err := sdk.Decode[params](encoded)
	if err != nil {
		return nil, nil, err
	}
	var set expression.Set
	if p.BuiltIn {
		sources = append(sources, sdk.Resource{Kind: "expressions", Name: "built-in (model-written)", Date: builtInDate})
		if err := set.Parse("the built-in expressions", expression.BuiltIn); err != nil {
			return nil, nil, err
		}
	}
	if p.Expressions != "" {
		path, pathErr := filepath.Abs(p.Expressions)
		content, err := charset.ReadFile(path, largestFile)
		if err := errors.Join(pathErr, err); err != nil {
			return nil, nil, fmt.Errorf("%w; set expressions to a text file with one expression a line", err)
		}
		if err := set.Parse(path, content); err != nil {
			return nil, nil, err
		}
		sources = append(sources, sdk.Resource{Kind: "expressions", Name: filepath.Base(path), Files: []string{path}})
	}
	if len(set.Expressions) == 0 {
		return nil, nil, errors.New("there is no expression; name a file of them with --param expressions=FILE, or turn built_in on")
	}
	return set.Expressions, sources, nil
}
