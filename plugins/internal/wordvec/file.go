package wordvec

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"unicode/utf8"
)

// longestLine is the most bytes that one word and its vector may take.
const longestLine = 1 << 20

var errCutShort = errors.New("the file is cut short; copy or download it again")

// Read returns the vectors that a file has for the wanted words, which are in lower case, in their
// order. A word that the file has only with capitals takes the first such vector. Read checks the
// layout of the whole file, whatever is wanted.
//
// The file is in word2vec's binary format, or in the text format of word2vec, GloVe and fastText
// with or without a header. Either may be gzipped.
func Read(ctx context.Context, path string, wanted []string) (Vectors, error) {
	file, err := os.Open(path)
	if err != nil {
		return Vectors{}, err
	}
	defer file.Close()
	vectors, err := read(ctx, file, wanted)
	if errors.Is(err, io.ErrUnexpectedEOF) { // from gzip
		err = errCutShort
	}
	if err != nil {
		return Vectors{}, fmt.Errorf("%s: %w", path, err)
	}
	return vectors, nil
}

func read(ctx context.Context, file io.Reader, wanted []string) (Vectors, error) {
	content, err := unwrap(file)
	if err != nil {
		return Vectors{}, err
	}
	r, err := newRecords(content)
	if err != nil {
		return Vectors{}, err
	}
	found := make(map[string][]float32, len(wanted))
	for _, word := range wanted {
		found[word] = nil
	}
	count, garbled := 0, 0
	for ; ctx.Err() == nil; count++ {
		word, err := r.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return Vectors{}, err
		}
		if !utf8.ValidString(word) { // word2vec cuts a few long words in the middle of a character
			garbled++
			continue
		}
		lower := strings.ToLower(word)
		if earlier, ok := found[lower]; ok && (earlier == nil || word == lower) {
			if found[lower], err = r.vector(); err != nil {
				return Vectors{}, err
			}
			if slices.ContainsFunc(found[lower], notFinite) {
				return Vectors{}, fmt.Errorf("the vector of %q is not finite; train or save the vectors again", word)
			}
		}
	}
	switch {
	case ctx.Err() != nil:
		return Vectors{}, ctx.Err()
	case count < r.promised:
		return Vectors{}, fmt.Errorf("the header promises %d words and there are %d: %w", r.promised, count, errCutShort)
	case count == 0:
		return Vectors{}, errors.New("it holds no vectors")
	case r.promised > 0 && count > r.promised:
		return Vectors{}, fmt.Errorf("the header promises %d words and there are %d; correct the header", r.promised, count)
	case garbled > count/4:
		return Vectors{}, fmt.Errorf("%d of its %d words are not UTF-8: they are in GBK or the like, or a binary file's "+
			"header has the wrong width; save it again in UTF-8", garbled, count)
	}
	vectors := Vectors{Width: r.width}
	for _, word := range wanted {
		if found[word] != nil {
			vectors.Words, vectors.Values = append(vectors.Words, word), append(vectors.Values, found[word]...)
		}
	}
	return vectors, nil
}

func notFinite(value float32) bool { return !(math.Abs(float64(value)) <= math.MaxFloat32) }

// unwrap removes compression and a byte order mark.
func unwrap(file io.Reader) (*bufio.Reader, error) {
	content := bufio.NewReaderSize(file, longestLine)
	startsWith := func(magic string) bool {
		start, _ := content.Peek(len(magic)) // a failure shows in the next read
		return bytes.Equal(start, []byte(magic))
	}
	if startsWith("\x1f\x8b") {
		unzipped, err := gzip.NewReader(content)
		if err != nil {
			return nil, err
		}
		content = bufio.NewReaderSize(unzipped, longestLine)
	}
	switch {
	case startsWith("\xff\xfe"), startsWith("\xfe\xff"):
		return nil, errors.New("it is UTF-16; save it in UTF-8")
	case startsWith("PK\x03\x04"), startsWith("BZh9"), startsWith("\xfd7zXZ"):
		return nil, errors.New("it is an archive; unpack it, and name the file of vectors inside")
	case startsWith("\x80"), startsWith("\xba\x16\x4f\x2f"):
		return nil, errors.New("it is a gensim or fastText model; use gensim's save_word2vec_format, or fastText's .vec file")
	case startsWith("\ufeff"):
		_, err := content.Discard(len("\ufeff"))
		return content, err
	}
	return content, nil
}
