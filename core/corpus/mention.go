package corpus

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"strings"
)

// RepeatWindow is how many seconds after a text its repeats about the same stock are
// duplicates. Later, the same words (a routine notice, say) are a new event.
const RepeatWindow = 30 * 24 * 60 * 60

// Digest identifies content. It is the first half of a SHA-256.
type Digest [16]byte

// DigestOf hashes a list of strings, keeping their boundaries.
func DigestOf(parts ...string) Digest {
	var buffer [512]byte
	joined := Parts(buffer[:0])
	for _, part := range parts {
		joined = joined.And(part)
	}
	return joined.Digest()
}

// Parts is a list of strings, joined so that their boundaries stay.
type Parts []byte

// And appends a string.
func (p Parts) And(part string) Parts {
	return append(binary.AppendUvarint(p, uint64(len(part))), part...)
}

// Digest is DigestOf the strings.
func (p Parts) Digest() Digest {
	sum := sha256.Sum256(p)
	return Digest(sum[:len(Digest{})])
}

// Compare orders digests.
func (d Digest) Compare(other Digest) int { return bytes.Compare(d[:], other[:]) }

// Document is a stored text. Its Tickers and Label are unset; see Mention.
type Document struct {
	Text
	ID      int64
	Content Digest // of the title and the body
}

// Mention is a document about one stock, or about none if Ticker is empty.
// The same document may be good news for one stock and bad for another.
type Mention struct {
	*Document
	Ticker string
	Label  *Label // the latest version, or nil; mentions share it
}

// Compare orders mentions by time and then content, never by import order.
func (m Mention) Compare(other Mention) int {
	if byTime := m.AvailableAt().Compare(other.AvailableAt()); byTime != 0 {
		return byTime
	}
	return cmp.Or(m.Content.Compare(other.Content), strings.Compare(m.Ticker, other.Ticker),
		m.Published.Compare(other.Published), strings.Compare(m.Source, other.Source), strings.Compare(m.Report.Broker, other.Report.Broker),
		m.Received.Compare(other.Received))
}
