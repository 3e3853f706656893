// Package charset turns the bytes of users' files into UTF-8, for the host and for plugins.
package charset

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// detectionBytes is how much of a file the detector sees.
const detectionBytes = 32 << 10

// ReadFile returns the text of a small file. Bytes of an encoding that cannot be told pass unchanged.
func ReadFile(path string, mostBytes int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	limited := &io.LimitedReader{R: file, N: mostBytes + 1}
	decoded, _, _ := Decode(limited, "") // only a wrong name fails
	content, err := io.ReadAll(decoded)
	if limited.N == 0 {
		return "", fmt.Errorf("%s is over the limit of %d MiB", path, mostBytes>>20)
	}
	return string(content), err
}

// Decode returns raw as UTF-8 and the name of its encoding. The name is empty
// if nothing vouches for one; the bytes then pass unchanged, to be validated.
func Decode(raw io.Reader, name string) (io.Reader, string, error) {
	buffered := bufio.NewReaderSize(raw, detectionBytes)
	if name == "" {
		head, _ := buffered.Peek(detectionBytes) // a read error shows again below
		name = detect(head)
	}
	encoding, err := htmlindex.Get(cmp.Or(name, "utf-8"))
	if err != nil {
		return nil, "", fmt.Errorf("unknown encoding %q", name)
	}
	decoder := transform.Transformer(encoding.NewDecoder())
	if encoding == unicode.UTF8 {
		decoder = transform.Nop // its decoder would hide bad bytes
	}
	return transform.NewReader(buffered, unicode.BOMOverride(decoder)), name, nil
}

// detect returns the detector's answer if it is UTF-8 or GB18030. Its other
// answers are not evidence: it takes plain ASCII for any Western code page.
func detect(head []byte) string {
	const noEvidence = 10 // its confidence when the bytes are merely legal
	guesses, _ := chardet.NewTextDetector().DetectAll(head)
	sure := func(charset string) bool {
		return slices.ContainsFunc(guesses, func(g chardet.Result) bool {
			return g.Charset == charset && g.Confidence == guesses[0].Confidence && g.Confidence > noEvidence
		})
	}
	switch {
	case sure("UTF-8"):
		return "utf-8"
	case sure("GB18030"):
		return "gb18030"
	}
	return ""
}
