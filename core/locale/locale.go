// Package locale fits finished results to their reader: in Chinese or English, with red or green for up.
//
// The rest of Tidings, its stored records and its plugins speak English. This package matches a finished text
// against a catalogue of the format strings that could have made it, and translates the arguments in turn.
package locale

import "tidings/core/figure"

// Language is a language that Tidings speaks.
type Language = figure.Language

// The languages.
const (
	English = figure.English
	Chinese = figure.Chinese
)

// Rising is the colour of a rise; a fall has the other.
type Rising string

// The colours that a rise may have.
const (
	Red   Rising = "red"
	Green Rising = "green"
)

// Reader is whom a result is for. The zero Reader reads English, with red for up.
type Reader struct {
	Language Language
	Rising   Rising
	// Names are the reader's own names of factors, corpora and the like, which are never translated.
	Names []string
}

// Text translates a finished text. What the catalogue lacks stays English.
func (r Reader) Text(english string) string {
	if r.Language != Chinese {
		return english
	}
	return newTranslator(chinese(), r.Names).text(english)
}
