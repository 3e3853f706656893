package wordvec

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// records steps through the words of a vector file.
type records struct {
	content  *bufio.Reader
	promised int // words, if there is a header
	width    int // from the header, or else from the first line
	binary   bool

	place   int      // the current line, or word of a binary file
	numbers []string // of the current line
	raw     []byte   // of the current binary vector
}

func newRecords(content *bufio.Reader) (*records, error) {
	r := &records{content: content}
	start, err := content.Peek(longestLine)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	first, rest, _ := bytes.Cut(start, []byte("\n"))
	header := fields(nil, string(first))
	if len(header) != 2 {
		return r, nil
	}
	promised, promisedErr := strconv.Atoi(header[0])
	width, widthErr := strconv.Atoi(header[1])
	if promisedErr == nil && widthErr == nil {
		if promised < 1 || width < 1 || width > widest {
			return nil, fmt.Errorf("its header promises %d words of width %d; correct the header", promised, width)
		}
		r.promised, r.width, r.binary = promised, width, isBinary(rest, width)
		if !r.binary {
			r.place++
		}
		_, err = content.Discard(len(start) - len(rest))
		return r, err
	}
	return r, nil
}

// isBinary judges by the bytes that the first vector would take in a binary file.
func isBinary(body []byte, width int) bool {
	line, _, _ := bytes.Cut(body, []byte("\n"))
	if f := fields(nil, string(line)); len(f) > 2 && isNumber(f[1]) && isNumber(f[2]) {
		return false
	}
	_, vector, _ := bytes.Cut(body, []byte(" "))
	return bytes.ContainsFunc(vector[:min(len(vector), 4*width)], func(r rune) bool {
		return r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r)
	})
}

// next moves to the next word and returns it, or io.EOF.
func (r *records) next() (string, error) {
	if r.binary {
		return r.nextBinary()
	}
	for {
		r.place++
		line, err := r.content.ReadSlice('\n')
		last := errors.Is(err, io.EOF)
		switch r.numbers = fields(r.numbers[:0], string(line)); {
		case errors.Is(err, bufio.ErrBufferFull):
			return "", fmt.Errorf("line %d is over a megabyte long, so this is not a file of word vectors", r.place)
		case err != nil && (!last || len(r.numbers) == 0):
			return "", err
		case len(r.numbers) > 0:
			return r.splitLine(line[0] == ' ', last)
		}
	}
}

// splitLine takes the word off the front of r.numbers. GloVe has words with spaces, and a word may be a space.
func (r *records) splitLine(indented, unfinished bool) (string, error) {
	count := len(r.numbers) - 1
	if r.width == 0 {
		if count == 0 || slices.ContainsFunc(r.numbers[1:], func(field string) bool { return !isNumber(field) }) {
			return "", fmt.Errorf("line %d is neither a header nor a word followed by numbers; "+
				"use word2vec's text format, or its binary one with a header", r.place)
		}
		if count > widest {
			return "", fmt.Errorf("line %d has %d numbers, over the limit of %d; use narrower vectors", r.place, count, widest)
		}
		r.width = count
	}
	start := len(r.numbers) - r.width
	switch {
	case start < 1 && unfinished:
		return "", fmt.Errorf("line %d ends after %d of %d numbers: %w", r.place, count, r.width, errCutShort)
	case start < 0, start == 0 && !indented, start > 1 && isNumber(r.numbers[start-1]):
		return "", fmt.Errorf("line %d has %d numbers, but the file's width is %d; mend that line or the header",
			r.place, count, r.width)
	}
	word := strings.Join(r.numbers[:start], " ")
	r.numbers = append(r.numbers[:0], r.numbers[start:]...)
	return word, nil
}

func (r *records) nextBinary() (string, error) {
	r.place++
	spelling, err := r.content.ReadSlice(' ')
	word := strings.Trim(string(spelling), " \r\n") // some writers end each vector with a line break
	if errors.Is(err, io.EOF) && word == "" {
		return "", io.EOF
	}
	if err == nil {
		r.raw = slices.Grow(r.raw[:0], 4*r.width)[:4*r.width]
		_, err = io.ReadFull(r.content, r.raw)
	}
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return "", fmt.Errorf("it ends inside word %d of %d: either its width is not the header's %d, or %s",
			r.place, r.promised, r.width, errCutShort.Error())
	case strings.ContainsRune(word, 0), errors.Is(err, bufio.ErrBufferFull):
		return "", fmt.Errorf("word %d is not text, so the vectors do not have the header's width of %d; save them again",
			r.place, r.width)
	}
	return word, err
}

// vector decodes the current word's numbers.
func (r *records) vector() ([]float32, error) {
	values := make([]float32, r.width)
	if r.binary {
		_, err := binary.Decode(r.raw, binary.LittleEndian, values)
		return values, err
	}
	for i, field := range r.numbers {
		value, err := strconv.ParseFloat(field, 32)
		if err != nil {
			return nil, fmt.Errorf("line %d has %.20q where a number should be; mend that line", r.place, field)
		}
		values[i] = float32(value)
	}
	return values, nil
}

// fields appends a line's fields to into. Only ASCII spaces part them, since others may be words.
func fields(into []string, line string) []string {
	return slices.AppendSeq(into, strings.FieldsFuncSeq(line, func(r rune) bool {
		return r == ' ' || r == '\t' || r == '\r' || r == '\n'
	}))
}

func isNumber(field string) bool {
	_, err := strconv.ParseFloat(field, 64)
	return err == nil
}
