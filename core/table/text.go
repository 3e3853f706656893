package table

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"

	"tidings/plugins/sdk/charset"
)

const encodingAdvice = "pass --encoding, such as gbk for Chinese Windows, latin1 for Western Windows, utf-16 or utf-8"

// openText unpacks and decodes a text file, and reads enough of it to find the header.
func (r *Reader) openText(path string, o Options) (d *delimited, err error) {
	d = &delimited{content: r.content, text: r.content}
	r.source = d
	if strings.HasSuffix(extension(path), ".gz") {
		unpacked, err := gzip.NewReader(r.content)
		if err != nil {
			return nil, fmt.Errorf("not a gzip file (%w); if it is already unpacked, remove .gz from its name", err)
		}
		d.text = &unpacker{Reader: unpacked, from: r.content}
	}
	if d.text, d.encoding, err = decode(d.text, o.Encoding); err != nil {
		return nil, fmt.Errorf("%w; %s", err, encodingAdvice)
	}
	if o.Encoding == "" && d.encoding != "" && d.encoding != "utf-8" {
		r.Notes = append(r.Notes, "the text was read as "+d.encoding+"; if it looks wrong, pass --encoding")
	}
	const headerLines = 8 // those of a wide table may each be longer than a block
	for !d.atEOF && len(d.pending) < maxRecordBytes && max(strings.Count(d.pending, "\n"), strings.Count(d.pending, "\r")) < headerLines {
		if err := d.fill(); err != nil {
			return nil, err
		}
	}
	if strings.Contains(d.pending[:min(len(d.pending), 16)], "\x00") {
		return nil, errors.New("the file is not plain text; save a workbook as .xlsx, or pass --encoding utf-16le or utf-16be")
	}
	if !d.atEOF && !strings.ContainsAny(d.pending, "\r\n") {
		return nil, d.tooLong()
	}
	d.newline = lineEnding(d.pending)
	return d, nil
}

// decode shows the detector only the first lines that are not ASCII, since it takes longer than a small file's rows do.
func decode(raw io.Reader, name string) (io.Reader, string, error) {
	if name != "" {
		return charset.Decode(raw, name)
	}
	const headBytes = 32 << 10
	buffered := bufio.NewReaderSize(raw, headBytes)
	head, _ := buffered.Peek(headBytes) // a read error shows again below
	var telling []byte
	for line := range bytes.Lines(head) {
		if slices.ContainsFunc(line, func(b byte) bool { return b >= utf8.RuneSelf }) {
			telling = append(telling, line...)
		}
	}
	if telling != nil {
		_, name, _ = charset.Decode(bytes.NewReader(telling), "") // only a wrong name fails
	}
	if name == "" {
		text, _, err := charset.Decode(buffered, "utf-8")
		return text, "", err
	}
	return charset.Decode(buffered, name)
}

// unpacker stops a gzip bomb.
type unpacker struct {
	io.Reader
	from     *content
	unpacked uint64
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	u.unpacked += uint64(n)
	if bomb := checkRatio(u.unpacked, min(u.from.read, cmp.Or(u.from.packed, u.from.read))); bomb != nil {
		return 0, bomb
	}
	return n, err
}

// lineEnding returns what ends the first line.
func lineEnding(text string) string {
	at := strings.IndexAny(text, "\r\n")
	switch {
	case at < 0 || text[at] == '\n':
		return "\n"
	case strings.HasPrefix(strings.TrimLeft(text[at:], "\r"), "\n"):
		return "\r\n"
	}
	return "\r"
}
