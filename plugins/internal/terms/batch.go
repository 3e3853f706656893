package terms

import (
	"crypto/sha256"
	"encoding/binary"
	"iter"

	"tidings/plugins/internal/text"
	"tidings/plugins/sdk"
)

const keySize = 16

// key names a document by its content.
type key [keySize]byte

func keysOf(documents []sdk.Document) []key {
	keys := make([]key, len(documents))
	text.EachRange(len(documents), func(start, end int) {
		var content []byte
		for i, d := range documents[start:end] {
			content = binary.AppendUvarint(content[:0], uint64(len(d.Title)))
			content = append(append(content, d.Title...), d.Body...)
			digest := sha256.Sum256(content)
			keys[start+i] = key(digest[:keySize])
		}
	})
	return keys
}

// batch is the words of documents that were segmented together. The exported fields are cached.
type batch struct {
	Words   []string
	Indices []byte // into Words, as varints, one text after another
	Ends    []int  // of each text in Indices

	keys    []byte
	indexOf map[string]uint64
}

func newBatch() *batch { return &batch{indexOf: map[string]uint64{}} }

func (b *batch) add(k key, words iter.Seq[text.Token]) {
	for word := range words {
		index, known := b.indexOf[word.Text]
		if !known {
			index = uint64(len(b.Words))
			b.indexOf[word.Text], b.Words = index, append(b.Words, word.Text)
		}
		b.Indices = binary.AppendUvarint(b.Indices, index)
	}
	b.Ends, b.keys = append(b.Ends, len(b.Indices)), append(b.keys, k[:]...)
}

// isSound reports whether text can read every text. A checksum does not vouch for a cache that someone else made.
func (b *batch) isSound() bool {
	at := 0
	for _, end := range b.Ends {
		if end < at || end > len(b.Indices) {
			return false
		}
		for at < end {
			index, size := binary.Uvarint(b.Indices[at:end])
			if size <= 0 || index >= uint64(len(b.Words)) {
				return false
			}
			at += size
		}
	}
	return true
}

// text returns the words of one text under another numbering, without those that it makes negative. It is never nil.
func (b *batch) text(i int, numbering []int32) []int32 {
	encoded := b.Indices[:b.Ends[i]]
	if i > 0 {
		encoded = encoded[b.Ends[i-1]:]
	}
	count := 0
	for _, piece := range encoded {
		count += int(^piece >> 7) // only a varint's last byte has its top bit clear
	}
	words := make([]int32, 0, count)
	for len(encoded) > 0 {
		index, size := binary.Uvarint(encoded)
		if encoded = encoded[size:]; numbering[index] >= 0 {
			words = append(words, numbering[index])
		}
	}
	return words
}
