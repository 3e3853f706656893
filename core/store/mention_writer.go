package store

import (
	"cmp"
	"database/sql"
	"slices"

	"tidings/core/corpus"
)

// givenMention is a mention that an import's rows give. Its labels are places in the import's list, where 0 is none.
type givenMention struct {
	mentionKey
	// before is its label from before the import.
	before         *corpus.Label
	label, changed int32
	// isStored says that the corpus has it already, and isNew that the import adds it.
	isStored, isNew, isDisputed bool
}

// mentionSet holds an import's mentions, each once.
type mentionSet struct {
	all []givenMention
	// first has the position, from 1, of each document's first mention. Most have no other, and so need no map.
	first  []int32
	others map[mentionKey]int32
}

// find returns nil for a mention that the import does not give.
func (s *mentionSet) find(key mentionKey) *givenMention {
	if uint(key.document) >= uint(len(s.first)) || s.first[key.document] == 0 {
		return nil
	}
	if first := &s.all[s.first[key.document]-1]; first.security == key.security {
		return first
	}
	if at, found := s.others[key]; found {
		return &s.all[at]
	}
	return nil
}

func (s *mentionSet) add(key mentionKey) {
	switch {
	case s.find(key) != nil:
		return
	case s.first[key.document] == 0:
		s.first[key.document] = int32(len(s.all) + 1)
	default:
		s.others[key] = int32(len(s.all))
	}
	s.all = append(s.all, givenMention{mentionKey: key})
}

// gatherMentions lists the mentions of the rows, with what the corpus has of them. New documents need no look at the corpus.
func (w *textWriter) gatherMentions() error {
	w.mentions = mentionSet{all: make([]givenMention, 0, len(w.lines)), first: make([]int32, w.documents.lastID+1), others: map[mentionKey]int32{}}
	repeats := false
	for row := range w.given.rows() {
		repeats = repeats || row.document <= w.documents.lastStored
		for _, security := range row.securities {
			w.mentions.add(mentionKey{row.document, security})
		}
	}
	if !repeats {
		return nil
	}
	return eachEntry(w.im.ctx, w.im.tx, w.corpusID, *cmp.Or(w.scale, &corpus.Scale{}), func(key mentionKey, label *corpus.Label) {
		if m := w.mentions.find(key); m != nil {
			m.isStored, m.before = true, cmp.Or(label, m.before)
		}
	})
}

// insertMentions stores the mentions that are new or have a new label.
func (w *textWriter) insertMentions() error {
	const perRow = 1 << 18
	touched := slices.DeleteFunc(w.mentions.all, func(m givenMention) bool { return !m.isNew && m.changed == 0 })
	slices.SortFunc(touched, func(a, b givenMention) int {
		return cmp.Or(cmp.Compare(a.document, b.document), cmp.Compare(a.security, b.security))
	})
	for part := range slices.Chunk(touched, perRow) {
		texts, positions := []string{}, make([]int32, len(w.given.Labels))
		entries := make(packed[int32], 0, entryWidth*len(part))
		for _, m := range part {
			if m.changed != 0 && positions[m.changed] == 0 {
				texts = append(texts, w.given.Labels[m.changed])
				positions[m.changed] = int32(len(texts))
			}
			entries = append(entries, m.document, m.security, positions[m.changed])
		}
		_, err := w.im.tx.ExecContext(w.im.ctx, "INSERT INTO mentions VALUES (NULL, ?, ?, ?, ?, ?)",
			w.corpusID, w.im.id, asJSON{texts}, sql.Null[int]{V: w.options.Known.Days, Valid: w.options.Known.Stated}, entries)
		if err != nil {
			return err
		}
	}
	return nil
}
