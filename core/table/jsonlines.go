package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// jsonLines reads an object to a line. The header is the keys of the first lines. A nested key is
// joined to its parent's with a dot, and a list becomes comma-separated text.
type jsonLines struct {
	*delimited
	known   func(string) bool
	columns map[string]int
	width   int
	first   []jsonLine // read for their keys, and not yet returned
	// These keep their memory from line to line.
	object map[string]any
	values []keyedCell
	row    []Cell
}

type jsonLine struct {
	Row
	values []keyedCell
}

type keyedCell struct {
	key string
	Cell
}

func (r *Reader) openJSONLines(path string, o Options) error {
	d, err := r.openText(path, o)
	if err != nil {
		return err
	}
	if start := strings.TrimLeft(d.pending, padding); strings.HasPrefix(start, "[") || strings.HasPrefix(start, "{"+d.newline) {
		return errors.New(`the file is not JSON Lines, which has one object to a line; in pandas, write it with to_json(orient="records", lines=True)`)
	}
	d.whole = true
	j := &jsonLines{delimited: d, known: o.Known, columns: map[string]int{}}
	r.source = j
	for size := 0; len(j.first) < previewRows && size < previewBytes; {
		line, err := j.parse()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		line.values = slices.SortedFunc(slices.Values(line.values), func(a, b keyedCell) int { return strings.Compare(a.key, b.key) })
		j.first = append(j.first, line)
		for _, value := range line.values {
			size += len(value.key) + len(value.Text) + cellBytes
			if _, seen := j.columns[value.key]; !seen {
				j.columns[value.key], r.Header = len(r.Header), append(r.Header, value.key)
			}
		}
	}
	switch j.width = len(r.Header); {
	case j.width > maxColumns:
		return errTooWide
	case j.width > 0:
		return nil
	case len(j.first) > 0:
		return fmt.Errorf("line %d: %s", j.first[0].Line, j.first[0].Fault)
	}
	return ErrEmpty
}

// parse reads the next line that holds anything. Its values last until the next call.
func (j *jsonLines) parse() (jsonLine, error) {
	for {
		row, err := j.delimited.next()
		if err != nil || row.Fault != "" {
			return jsonLine{Row: row}, err
		}
		text := row.Cells[0].Text
		if text == "" || text == "{}" {
			continue
		}
		if len(text) > maxCellBytes && strings.Count(text, ",") > maxCellBytes/8 { // decoded, a value takes some fifty bytes
			return jsonLine{}, errTooWide
		}
		line := jsonLine{Row: Row{Line: row.Line}}
		clear(j.object)
		decoder := json.NewDecoder(strings.NewReader(nullForNaN(text)))
		decoder.UseNumber()
		if err := decoder.Decode(&j.object); err != nil || decoder.More() || j.object == nil {
			line.Fault = "the line is not one JSON object; repair it"
		} else {
			j.values = flatten(j.values[:0], "", j.object)
			line.values = j.values
		}
		return line, nil
	}
}

// nullForNaN replaces the bare NaN that Python writes for a missing number.
func nullForNaN(text string) string {
	if !strings.Contains(text, "NaN") {
		return text
	}
	var out strings.Builder
	quoted := false
	for at := 0; at < len(text); at++ {
		switch {
		case quoted && text[at] == '\\' && at+1 < len(text):
			out.WriteByte(text[at])
			at++
		case text[at] == '"':
			quoted = !quoted
		case !quoted && strings.HasPrefix(text[at:], "NaN"):
			out.WriteString("null")
			at += len("NaN") - 1
			continue
		}
		out.WriteByte(text[at])
	}
	return out.String()
}

func flatten(into []keyedCell, prefix string, object map[string]any) []keyedCell {
	const longestPrefix = 200
	for key, value := range object {
		if nested, ok := value.(map[string]any); ok && len(prefix)+len(key) < longestPrefix {
			into = flatten(into, prefix+key+".", nested)
		} else {
			into = append(into, keyedCell{prefix + key, jsonCell(value)})
		}
	}
	return into
}

func jsonCell(value any) Cell {
	switch v := value.(type) {
	case nil:
		return Cell{}
	case string:
		return Cell{Text: trimPadding(v)}
	case json.Number:
		const exactDigits = 15
		if number, err := v.Float64(); err == nil && (len(v) <= exactDigits || strings.ContainsAny(v.String(), ".eE")) {
			return numberCell(number)
		}
		return Cell{Text: v.String()}
	case bool:
		return Cell{Text: strconv.FormatBool(v)}
	case []any:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = jsonCell(item).String()
		}
		return Cell{Text: strings.Join(items, ",")}
	}
	text, _ := json.Marshal(value) // it was just decoded
	return Cell{Text: string(text)}
}

func (j *jsonLines) next() (_ Row, err error) {
	var line jsonLine
	if len(j.first) > 0 {
		line, j.first[0], j.first = j.first[0], jsonLine{}, j.first[1:]
	} else if line, err = j.parse(); err != nil {
		return Row{}, err
	}
	if line.Fault != "" {
		return line.Row, nil
	}
	j.row = append(j.row[:0], make([]Cell, j.width)...)
	line.Cells = j.row
	for _, value := range line.values {
		if i, ok := j.columns[value.key]; ok {
			line.Cells[i] = value.Cell
		} else if !value.IsBlank() && j.known != nil && j.known(value.key) {
			return Row{}, fmt.Errorf("line %d has the key %q, which the first lines lack; add it to the first line, with null if it has no value", line.Line, value.key)
		}
	}
	return line.Row, nil
}
