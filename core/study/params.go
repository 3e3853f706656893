package study

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"tidings/plugins/sdk"
)

// resolveParams lays the user's parameters over the preset's and the defaults,
// and checks them against the plugin's schema. The keys come out sorted.
func resolveParams(plugin sdk.Description, model Model) (json.RawMessage, error) {
	var schema jsonschema.Schema
	if err := json.Unmarshal(plugin.Schema, &schema); err != nil {
		return nil, fmt.Errorf("%s describes its parameters wrongly: %w", plugin.Name, err)
	}
	params, err := presetParams(plugin, model.Preset)
	if err != nil {
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(model.Params)) {
		property := schema.Properties[key]
		if property == nil {
			return nil, unknownParam(plugin.Name, key, slices.Sorted(maps.Keys(schema.Properties)))
		}
		params[key] = coerce(model.Params[key], property)
		resolved, err := property.Resolve(nil)
		if err == nil {
			err = resolved.Validate(params[key])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: parameter %s=%v is not valid: %s", plugin.Name, key, model.Params[key], strings.TrimPrefix(err.Error(), "validating root: "))
		}
	}
	for key, property := range schema.Properties {
		if _, given := params[key]; !given && property.Default != nil {
			var value any
			if err := json.Unmarshal(property.Default, &value); err != nil {
				return nil, err
			}
			params[key] = value
		}
	}
	return json.Marshal(params)
}

func hasParam(plugin sdk.Description, key string) bool {
	var schema jsonschema.Schema
	return json.Unmarshal(plugin.Schema, &schema) == nil && schema.Properties[key] != nil
}

func presetParams(plugin sdk.Description, name string) (map[string]any, error) {
	params := map[string]any{}
	if name == "" {
		return params, nil
	}
	var names []string
	for _, preset := range plugin.Presets {
		if preset.Name == name {
			return params, json.Unmarshal(preset.Params, &params)
		}
		names = append(names, preset.Name)
	}
	return nil, fmt.Errorf("%s has no preset %q; it has %v", plugin.Name, name, names)
}

func unknownParam(plugin, key string, known []string) error {
	if slices.Contains([]string{"device", "seed", "preset", "target", "horizon", "max_train", "closes_before", "closes_after", "adjust", "index", "text_share"}, key) {
		return fmt.Errorf("%s is an option of the run, not of %s; pass --%s", key, plugin, strings.ReplaceAll(key, "_", "-"))
	}
	return fmt.Errorf("%s has no parameter %q; it has %v", plugin, key, known)
}

// coerce reads text from a command line as the type that the schema wants. A
// list may be JSON or comma-separated. What cannot be read is left to fail validation.
func coerce(value any, property *jsonschema.Schema) any {
	text, isText := value.(string)
	wants := func(kind string) bool { return property.Type == kind || slices.Contains(property.Types, kind) }
	if !isText || wants("string") {
		return value
	}
	if wants("array") && !strings.HasPrefix(text, "[") && property.Items != nil {
		items := []any{}
		for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
			items = append(items, coerce(item, property.Items))
		}
		return items
	}
	var parsed any
	if json.Unmarshal([]byte(text), &parsed) != nil {
		return value
	}
	return parsed
}
