package sdk

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// SchemaOf derives a Description's Schema from a flat struct of default
// parameters, which may embed others. It reads the tags json (the name), jsonschema (the help text),
// enum (comma-separated strings), minimum and maximum. It panics on a struct
// that cannot be described, which is a programming error.
func SchemaOf[P any](defaults P) json.RawMessage {
	schema := must(jsonschema.For[P](nil))
	schema.Required = nil
	for _, field := range reflect.VisibleFields(reflect.TypeFor[P]()) {
		if field.Anonymous {
			continue
		}
		value := reflect.ValueOf(defaults).FieldByIndex(field.Index)
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		property := schema.Properties[name]
		property.Default = must(json.Marshal(value.Interface()))
		if choices, ok := field.Tag.Lookup("enum"); ok {
			for choice := range strings.SplitSeq(choices, ",") {
				property.Enum = append(property.Enum, choice)
			}
		}
		if bound, ok := field.Tag.Lookup("minimum"); ok {
			property.Minimum = new(must(strconv.ParseFloat(bound, 64)))
		}
		if bound, ok := field.Tag.Lookup("maximum"); ok {
			property.Maximum = new(must(strconv.ParseFloat(bound, 64)))
		}
	}
	return must(json.Marshal(schema))
}

// Decode reads the parameters of a plan or a job into the struct given to SchemaOf.
func Decode[P any](params json.RawMessage) (P, error) {
	var decoded P
	if err := json.Unmarshal(params, &decoded); err != nil {
		return decoded, fmt.Errorf("reading the parameters: %w", err)
	}
	return decoded, nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
