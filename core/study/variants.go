package study

import "encoding/json"

// CountVariants returns how many different things the runs tried. Repeating a
// run, under another name or on more data, tries nothing new, and
// neither does a seed that was only averaged.
func CountVariants(records []Record) int {
	tried := map[string]bool{}
	for _, r := range records {
		if r.SeedOf != "" {
			continue
		}
		r.Spec.Name, r.Spec.Device = "", ""
		choices := []any{r.Spec, r.Params}
		if r.Blend != nil {
			choices = []any{r.Blend.Factors, r.Blend.Weights}
		}
		key, _ := json.Marshal(choices) // they were read from JSON
		tried[string(key)] = true
	}
	return len(tried)
}
