package study

import "encoding/json"

// CountVariants returns how many different things the runs tried. Repeating a
// run, under another name or on more data, tries nothing new, and
// neither does a seed that was only averaged. Renaming and deleting change nothing.
func CountVariants(records []Record) int {
	tried, imported := map[string]bool{}, 0
	for _, r := range records {
		if r.SeedOf != "" {
			continue
		}
		if r.Plugin == ImportPlugin {
			imported++
			continue
		}
		r.Spec.Name, r.Spec.Device = "", ""
		choices := []any{r.Spec, r.Params}
		if r.Blend != nil {
			choices = []any{r.firstMembers(), r.Blend.Weights}
		}
		key, _ := json.Marshal(choices) // they were read from JSON
		tried[string(key)] = true
	}
	return len(tried) + imported
}

// firstMembers returns a blend's members as they were named when it was made.
func (r Record) firstMembers() []string {
	if r.MadeFrom != nil {
		return r.MadeFrom
	}
	return r.Blend.Factors
}
