package terms

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"tidings/plugins/internal/bounded"
	"tidings/plugins/internal/segment"
	"tidings/plugins/internal/text"
	"tidings/plugins/sdk"
)

// cache keeps each batch in a file: its documents' keys, then its words. A file is named by its
// checksum, so two processes never disagree about one, and one left half written is seen to be so.
type cache struct {
	folder  string // empty if there is no cache
	files   []os.DirEntry
	warning sync.Once
}

// cacheVersion must rise with any change to the words of a text, here or in packages segment and text.
const cacheVersion = 2

// Searching a file's keys costs about as much as segmenting bytesPerFile of text. Up to freeFiles cost too little to matter.
const bytesPerFile, freeFiles = 1024, 16

// openCache returns no cache for documents that are sooner segmented than searched for, such as a day's news
// beside those of years.
func openCache(root string, dictionary []segment.Entry, documents []sdk.Document) *cache {
	if root == "" {
		return &cache{}
	}
	c := &cache{folder: filepath.Join(root, "words", checksum(fmt.Appendf(nil, "%d %v", cacheVersion, dictionary)))}
	c.files, _ = os.ReadDir(c.folder) // an absent folder holds nothing
	size := 0
	for _, d := range documents {
		size += len(d.Title) + len(d.Body)
	}
	if len(c.files) > freeFiles+size/bytesPerFile {
		return &cache{}
	}
	return c
}

func checksum(content []byte) string {
	digest := sha256.Sum256(content)
	return hex.EncodeToString(digest[:keySize])
}

// store keeps a batch if it can. A full disk costs time but changes no result.
func (c *cache) store(b *batch) {
	if c.folder == "" {
		return
	}
	var content bytes.Buffer
	encoder := gob.NewEncoder(&content)
	err := errors.Join(encoder.Encode(b.keys), encoder.Encode(b), os.MkdirAll(c.folder, 0o755))
	if err == nil {
		err = os.WriteFile(filepath.Join(c.folder, checksum(content.Bytes())), content.Bytes(), 0o644)
	}
	if err != nil {
		c.warning.Do(func() { fmt.Fprintln(os.Stderr, "the words could not be cached, so they will be found again:", err) })
	}
}

// find passes found, on all cores, each sound batch that holds a wanted key, and for each of its
// texts the key's document or -1. No document is found twice. It uses up wanted.
func (c *cache) find(wanted map[key]int, found func(b *batch, documents []int)) {
	type hit struct {
		path      string
		documents []int
	}
	var hits []hit
	for _, file := range c.files {
		if len(wanted) == 0 {
			break
		}
		h := hit{path: filepath.Join(c.folder, file.Name())}
		for k := range slices.Chunk(readKeys(h.path), keySize) {
			document, ok := wanted[key(k)]
			if !ok {
				document = -1
			}
			delete(wanted, key(k))
			h.documents = append(h.documents, document)
		}
		if slices.ContainsFunc(h.documents, func(document int) bool { return document >= 0 }) {
			hits = append(hits, h)
		}
	}
	text.Each(len(hits), func(i int) {
		if b, ok := readBatch(hits[i].path, len(hits[i].documents)); ok {
			found(b, hits[i].documents)
		} else {
			_ = os.Remove(hits[i].path) // or it would hide the sound copy that is about to be made
		}
	})
}

// readKeys returns the keys that a file claims to hold, or none if they cannot be read.
func readKeys(path string) (keys []byte) {
	file, _, err := bounded.Open(path, bounded.Model)
	if err != nil {
		return nil
	}
	defer file.Close()
	if gob.NewDecoder(file).Decode(&keys) != nil || len(keys)%keySize != 0 {
		return nil
	}
	return keys
}

func readBatch(path string, texts int) (*batch, bool) {
	content, err := bounded.ReadFile(path, bounded.Model)
	if err != nil || checksum(content) != filepath.Base(path) {
		return nil, false
	}
	b, decoder := &batch{}, gob.NewDecoder(bytes.NewReader(content))
	return b, decoder.Decode(&b.keys) == nil && decoder.Decode(b) == nil && len(b.Ends) == texts && b.isSound()
}
