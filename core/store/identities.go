package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"tidings/core/corpus"
)

func identityOf(t *corpus.Text, content corpus.Digest) corpus.Digest {
	return corpus.DigestOf(string(content[:]), strconv.FormatInt(t.Published.Unix(), 10), strconv.FormatInt(t.Received.Unix(), 10),
		t.Source, t.Report.Broker, strconv.Itoa(t.Report.FiscalYear), corpus.Spell(t.Report.Forecast), corpus.Spell(t.Report.Revision))
}

// identities finds a corpus's documents by identity. It reads only the days of publication that it is asked about.
type identities struct {
	im       *Import
	corpusID int64
	// days has nil for a stored day that has not been read.
	days map[int64]*identityDay
}

type identityDay struct {
	ids   map[corpus.Digest]int32
	added []byte // entries to store
}

const identityBytes = len(corpus.Digest{})

var errIdentityCut = errors.New("the workspace is damaged: a blob is cut short")

func (im *Import) openIdentities(corpusID int64) (identities, error) {
	known := identities{im, corpusID, map[int64]*identityDay{}}
	days, err := list(im.ctx, im.tx, itself[int64], "SELECT DISTINCT day FROM identities WHERE corpus_id = ?", corpusID)
	for _, day := range days {
		known.days[day] = nil
	}
	return known, err
}

// on returns the identities of the day on which a text was published.
func (known identities) on(published time.Time) (*identityDay, error) {
	var number int64
	if !published.IsZero() {
		number = published.Unix() / (24 * 60 * 60)
	}
	day, isStored := known.days[number]
	if day != nil {
		return day, nil
	}
	day = &identityDay{ids: map[corpus.Digest]int32{}}
	if known.days[number] = day; !isStored {
		return day, nil
	}
	if err := known.im.catchUp(); err != nil {
		return nil, err
	}
	return day, eachIdentity(known.im.ctx, known.im.tx, func(identity corpus.Digest, id int32) { day.ids[identity] = id },
		"corpus_id = ? AND day = ?", known.corpusID, number)
}

// eachIdentity visits the entries of the rows that a condition picks.
func eachIdentity(ctx context.Context, q querier, visit func(identity corpus.Digest, id int32), where string, args ...any) error {
	const entryBytes = identityBytes + 4
	return each(ctx, q, func(rows *sql.Rows) error {
		var entries sql.RawBytes
		if err := rows.Scan(&entries); err != nil {
			return err
		}
		if len(entries)%entryBytes != 0 {
			return errIdentityCut
		}
		for entry := range slices.Chunk(entries, entryBytes) {
			visit(corpus.Digest(entry), int32(binary.LittleEndian.Uint32(entry[identityBytes:])))
		}
		return nil
	}, "SELECT entries FROM identities WHERE "+where, args...)
}

// firstDocumentOf returns the lowest id of the documents that some imports stored.
func firstDocumentOf(ctx context.Context, q querier, imports []int64) (int32, error) {
	first := int32(math.MaxInt32)
	err := eachIdentity(ctx, q, func(_ corpus.Digest, id int32) { first = min(first, id) }, "import_id IN (SELECT value FROM json_each(?))", asJSON{imports})
	return first, err
}

func (d *identityDay) add(identity corpus.Digest, id int32) {
	d.ids[identity] = id
	d.added = binary.LittleEndian.AppendUint32(append(d.added, identity[:]...), uint32(id))
}

// adopt adds stored documents that have become the import's own.
func (known identities) adopt(ids []int32) error {
	return each(known.im.ctx, known.im.tx, func(rows *sql.Rows) error {
		var id int32
		var identity []byte
		var published sql.NullInt64
		if err := rows.Scan(&id, &identity, &published); err != nil {
			return err
		}
		if len(identity) != identityBytes {
			return errIdentityCut
		}
		day, err := known.on(instant(published))
		if err == nil {
			day.add(corpus.Digest(identity), id)
		}
		return err
	}, "SELECT id, identity, published_at FROM documents WHERE id IN (SELECT value FROM json_each(?)) AND import_id = ?", asJSON{ids}, known.im.id)
}

// store keeps what was added.
func (known identities) store() error {
	statement, err := known.im.tx.PrepareContext(known.im.ctx, "INSERT INTO identities VALUES (NULL, ?, ?, ?, ?)")
	if err != nil {
		return err
	}
	defer statement.Close()
	for _, number := range slices.Sorted(maps.Keys(known.days)) {
		if day := known.days[number]; day != nil && len(day.added) > 0 {
			if _, err := statement.Exec(known.corpusID, known.im.id, number, day.added); err != nil {
				return err
			}
		}
	}
	return nil
}
