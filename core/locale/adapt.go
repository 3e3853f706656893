package locale

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"

	"tidings/core/figure"
	"tidings/plugins/sdk"
)

// proseFields name the fields that hold sentences, in any struct. Another
// field joins them with the tag locale:"text", and any opts out with locale:"-".
var proseFields = []string{"Conventions", "Definition", "Error", "Note", "Problem", "Reason", "Skipped", "Stage", "Summary", "Warning", "Warnings"}

var schemaDescription = regexp.MustCompile(`"description":\s*("(?:[^"\\]|\\.)*")`)

// Adapt returns a value as the reader should see it: the sheets, tables, charts
// and prose anywhere inside it are translated and coloured. The original is not changed.
func Adapt[T any](r Reader, value T) T {
	if r.Language == Chinese || r.Rising == Green {
		newAdapter(r).adapt(reflect.ValueOf(&value).Elem(), false)
	}
	return value
}

// Missing lists the English in a value that the catalogue lacks. A string or a list of them counts as prose.
func Missing[T any](value T, names ...string) []string {
	a := newAdapter(Reader{Language: Chinese, Names: names})
	a.adapt(reflect.ValueOf(&value).Elem(), true)
	return slices.Compact(slices.Sorted(slices.Values(*a.translator.missing)))
}

type adapter struct {
	Reader
	translator *translator // nil for English
}

func newAdapter(r Reader) adapter {
	if r.Language != Chinese {
		return adapter{Reader: r}
	}
	return adapter{r, newTranslator(chinese(), r.Names)}
}

func (a adapter) say(texts ...*string) {
	if a.translator == nil {
		return
	}
	for _, text := range texts {
		*text = a.translator.text(*text)
	}
}

// adapt changes a value in place, and copies whatever it points to before changing that.
func (a adapter) adapt(v reflect.Value, isProse bool) {
	switch v.Kind() {
	case reflect.String:
		if text, plain := v.Addr().Interface().(*string); plain && isProse {
			a.say(text)
		}
	case reflect.Pointer:
		if !v.IsNil() && mayHoldText(v.Type(), isProse) {
			v.Set(a.adapted(v.Elem(), isProse).Addr())
		}
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(a.adapted(v.Elem(), isProse))
		}
	case reflect.Slice:
		if v.Len() > 0 && mayHoldText(v.Type(), isProse) {
			v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
			for i := range v.Len() {
				a.adapt(v.Index(i), isProse)
			}
		}
	case reflect.Map:
		if v.Len() > 0 && mayHoldText(v.Type(), isProse) {
			copied := reflect.MakeMap(v.Type())
			for key, item := range v.Seq2() {
				copied.SetMapIndex(key, a.adapted(item, isProse))
			}
			v.Set(copied)
		}
	case reflect.Struct:
		a.adaptStruct(v)
	}
}

func (a adapter) adapted(v reflect.Value, isProse bool) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	a.adapt(copied, isProse)
	return copied
}

// mayHoldText spares the copying of numbers.
func mayHoldText(t reflect.Type, isProse bool) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return mayHoldText(t.Elem(), isProse)
	case reflect.String:
		return isProse
	}
	return t.Kind() == reflect.Struct || t.Kind() == reflect.Interface
}

func (a adapter) adaptStruct(v reflect.Value) {
	allProse := false
	switch known := v.Addr().Interface().(type) {
	case *figure.Table:
		a.table(known)
		return
	case *figure.Chart:
		a.chart(known)
		return
	case *figure.Sheet:
		if allProse = true; a.translator != nil {
			known.Language, a.translator = Chinese, a.translator.with(known.Names)
		}
	case *sdk.Description:
		known.Schema = a.schema(known.Schema)
	case *sdk.Method:
		known.Schema = a.schema(known.Schema)
	}
	for field, value := range v.Fields() {
		if tag := field.Tag.Get("locale"); field.IsExported() && tag != "-" {
			a.adapt(value, allProse || tag == "text" || slices.Contains(proseFields, field.Name))
		}
	}
}

func (a adapter) table(t *figure.Table) {
	a.say(&t.Title, &t.Note)
	t.Columns, t.Rows = slices.Clone(t.Columns), slices.Clone(t.Rows)
	for i := range t.Columns {
		a.say(&t.Columns[i].Name)
	}
	for i, row := range t.Rows {
		t.Rows[i] = slices.Clone(row)
		for column := range row {
			if !slices.Contains(t.Verbatim, column) {
				a.say(&t.Rows[i][column])
			}
		}
	}
}

func (a adapter) chart(c *figure.Chart) {
	if a.translator != nil {
		c.Language = Chinese
	}
	a.say(&c.Title, &c.Note, &c.XLabel, &c.YLabel, &c.Empty)
	if !c.Verbatim && (c.Kind == figure.Bars || c.Kind == figure.Curve) {
		c.X = slices.Clone(c.X)
		for i := range c.X {
			a.say(&c.X[i])
		}
		a.say(&c.Mark)
	}
	c.Series = slices.Clone(c.Series)
	for i := range c.Series {
		s := &c.Series[i]
		if !s.Verbatim {
			a.say(&s.Name)
		}
		if a.Rising == Green {
			s.Color = figure.Mirrored(s.Color)
		}
	}
}

// schema translates the help of a JSON Schema's properties, and keeps their order.
func (a adapter) schema(schema json.RawMessage) json.RawMessage {
	return schemaDescription.ReplaceAllFunc(schema, func(member []byte) []byte {
		var help string
		if json.Unmarshal(schemaDescription.FindSubmatch(member)[1], &help) != nil {
			return member
		}
		a.say(&help)
		quoted, _ := json.Marshal(help) // a string always encodes
		return append([]byte(`"description":`), quoted...)
	})
}
