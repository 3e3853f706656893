package figure

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tidings/core/study"
)

// RunDifferences lists what differs between two runs, leaving out their names and times.
func RunDifferences(nameA, nameB string, a, b study.Record) Table {
	table := Table{Title: "What differs", Rows: [][]string{}, Columns: []Column{{Name: "Aspect"}, {Name: "Item"}, {Name: nameA}, {Name: nameB}}, Verbatim: []int{2, 3}}
	for _, part := range []struct {
		name  string
		facts func(study.Record) map[string]string
	}{{"Plugin", pluginFacts}, {"Settings", settingFacts}, {"Parameters", parameterFacts}, {"Data", dataFacts}, {"Folds", foldFacts}} {
		ofA, ofB := part.facts(a), part.facts(b)
		items := slices.AppendSeq(slices.Collect(maps.Keys(ofA)), maps.Keys(ofB))
		slices.Sort(items)
		for _, item := range slices.Compact(items) {
			if ofA[item] != ofB[item] {
				table.Rows = append(table.Rows, []string{part.name, item, cmp.Or(ofA[item], Missing), cmp.Or(ofB[item], Missing)})
			}
		}
	}
	table.Rows = append(table.Rows, firstFoldsApart(a.Schedule, b.Schedule)...)
	if a.Plugin == study.ImportPlugin || b.Plugin == study.ImportPlugin {
		table.Note = "Nothing is recorded of how an imported factor was made."
	} else if len(table.Rows) == 0 {
		table.Note = "The two have the same plugin, settings, parameters, data and folds."
	}
	return table
}

func pluginFacts(r study.Record) map[string]string {
	return map[string]string{
		"Name": r.Plugin, "Version": r.Version, "Binary": shortDigest(r.Binary), "Device": r.Device, "Number format": r.Precision, "Tidings": r.Tidings,
	}
}

// settingFacts names each setting as a study file does.
func settingFacts(r study.Record) map[string]string {
	r.Spec.Name, r.Spec.Params, r.Spec.Device = "", nil, ""
	facts := jsonFields(r.Spec)
	if r.Blend != nil {
		maps.Copy(facts, jsonFields(r.Blend))
	}
	for _, elsewhere := range []string{"name", "plugin", "texts", "train_texts"} {
		delete(facts, elsewhere)
	}
	if r.Binary != "" && len(r.Spec.Seeds) == 0 {
		facts["seed"] = strconv.FormatInt(r.Seed, 10)
	}
	return facts
}

func parameterFacts(r study.Record) map[string]string { return jsonFields(r.Params) }

func dataFacts(r study.Record) map[string]string {
	var outside []string
	for _, o := range r.Outside {
		outside = append(outside, strings.Join(strings.Fields(o.Name+" "+o.Date+" "+shortDigest(o.Digest)), " "))
	}
	return map[string]string{
		"Corpus": r.Spec.Texts, "Training corpus": r.Spec.TrainTexts, "Data hash": shortDigest(r.DataHash), "Labels": r.Labels,
		"Outside knowledge": strings.Join(outside, "; "), "Scores": nonZero(r.Samples), "Factor values": nonZero(r.Values), "First day": r.First, "Last day": r.Last,
	}
}

func foldFacts(r study.Record) map[string]string {
	return map[string]string{"Number of folds": nonZero(len(r.Schedule)), "Folds with a model": nonZero(r.Folds)}
}

// firstFoldsApart shows the first fold whose days or samples differ, and the first whose model does.
func firstFoldsApart(a, b []study.Fold) (rows [][]string) {
	for _, aspect := range []struct {
		item     string
		describe func(study.Fold) string
	}{
		{"Test days, first apart in fold %d", func(f study.Fold) string { return f.TestFrom + " – " + f.TestTo }},
		{"Training / validation / test samples, first apart in fold %d", func(f study.Fold) string { return fmt.Sprintf("%d / %d / %d", f.Train, f.Validation, f.Test) }},
		{"Model, first apart in fold %d", func(f study.Fold) string { return cmp.Or(shortDigest(f.Fit), Missing) }},
	} {
		for i := range min(len(a), len(b)) {
			if ofA, ofB := aspect.describe(a[i]), aspect.describe(b[i]); ofA != ofB {
				rows = append(rows, []string{"Folds", fmt.Sprintf(aspect.item, i+1), ofA, ofB})
				break
			}
		}
	}
	return rows
}

func shortDigest(digest string) string { return fmt.Sprintf("%.12s", digest) }

func nonZero(count int) string {
	if count == 0 {
		return ""
	}
	return strconv.Itoa(count)
}

// jsonFields writes each field of an object as JSON, but a string without its quotes.
func jsonFields(object any) map[string]string {
	var encoded map[string]json.RawMessage
	whole, _ := json.Marshal(object) // it was read from JSON
	_ = json.Unmarshal(whole, &encoded)
	fields := map[string]string{}
	for name, value := range encoded {
		text := string(value)
		_ = json.Unmarshal(value, &text) // only a string changes it
		fields[name] = text
	}
	return fields
}
