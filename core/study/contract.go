package study

import (
	"cmp"
	"encoding/json"

	"tidings/plugins/sdk"
)

// This file opens to a test of a plugin the rules by which a run judges it.

// ResolveParams returns the parameters that a plugin is sent for a choice, or why the choice is refused.
func ResolveParams(plugin sdk.Description, choice Model) (json.RawMessage, error) {
	return resolveParams(plugin, choice)
}

// ReadsReports reports whether a plan takes its texts for analyst reports.
func ReadsReports(plan sdk.Plan) bool { return readsReports(plan, Spec{}) }

// CheckExplanation says what a plugin did wrong in explaining a sample of a job's documents.
func CheckExplanation(e sdk.Explanation, documents []sdk.Document, of sdk.Sample) error {
	var s sample
	for _, placed := range of.Items {
		s.items = append(s.items, item{&text{view: &documents[placed.Document]}, placed.DaysAgo})
	}
	return cmp.Or(checkAccount(e, s), checkArrays(e.Arrays))
}
