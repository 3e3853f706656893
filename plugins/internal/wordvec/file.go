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
	"slices"
	"strings"
	"unicode/utf8"

	"tidings/plugins/internal/bounded"
)

// Limits. Ten million vectors of width 300 take about 25 GB as text, and shrink to about a third under gzip.
const (
	largestFile   = 64 << 30
	mostExpansion = 100
	longestLine   = 1 << 20 // the bytes of one word and its vector
	widest        = 4096
)

var errCutShort = errors.New("the file is cut short; copy or download it again")

// Read returns the vectors that a file has for the wanted words, which are in lower case, in their
// order. A word that the file has only with capitals takes the first such vector. Read checks the
// layout of the whole file, whatever is wanted.
//
// The file is in word2vec's binary format, or in the text format of word2vec, GloVe and fastText
// with or without a header. Either may be gzipped.
func Read(ctx context.Context, path string, wanted []string) (Vectors, error) {
	file, size, err := bounded.Open(path, largestFile)
	if err != nil {
		return Vectors{}, err
	}
	defer file.Close()
	vectors, err := read(ctx, file, size, wanted)
	if errors.Is(err, io.ErrUnexpectedEOF) { // from gzip
		err = errCutShort
	}
	if err != nil {
		return Vectors{}, fmt.Errorf("%s: %w", path, err)
	}
	return vectors, nil
}

func read(ctx context.Context, file io.Reader, size int64, wanted []string) (Vectors, error) {
	content, err := unwrap(file, size)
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
func unwrap(file io.Reader, size int64) (*bufio.Reader, error) {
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
		content = bufio.NewReaderSize(&capped{unzipped, mostExpansion*size + longestLine}, longestLine)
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

// capped fails once it has given so many bytes.
type capped struct {
	io.Reader
	room int64
}

func (c *capped) Read(into []byte) (int, error) {
	if c.room < 0 {
		return 0, fmt.Errorf("it unpacks to over %d times its size, which vectors never do; name a file of word vectors", mostExpansion)
	}
	n, err := c.Reader.Read(into)
	c.room -= int64(n)
	return n, err
}
