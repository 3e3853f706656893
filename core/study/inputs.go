package study

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"sync"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/memo"
	"tidings/core/store"
)

// Shelf keeps what one run has read for the next, while the imported data stays the same. The zero one keeps nothing.
type Shelf struct {
	prices  *memo.Memo[struct{}, *pricing]
	corpora *memo.Memo[string, *shelved]
}

// NewShelf returns a shelf for the runs of one study.
func NewShelf() Shelf {
	return Shelf{memo.New[struct{}, *pricing](1), memo.New[string, *shelved](2)}
}

// inputs is the data of a run, which the settings of a sweep share.
type inputs struct {
	*pricing
	corpora      map[string]*shelved
	latestImport int64
	upkeep       *upkeep // set if an earlier run is being brought up to date
}

// pricing is the prices, and the latest execution made of them.
type pricing struct {
	prices     *market.Prices
	executions *memo.Memo[market.Trade, executed]
}

type executed struct {
	market.Execution
	digest []byte // of its prices, days and stocks
}

func (p *pricing) execute(trade market.Trade) (executed, error) {
	return p.executions.Get(trade, "", func() (executed, error) {
		execution, err := p.prices.Execute(trade)
		rows := make([][sha256.Size]byte, len(execution.Price.Dates))
		market.EachRow(0, len(rows), func(cells *[]byte, t int) {
			*cells = (*cells)[:0]
			for _, price := range execution.Price.Row(t) {
				*cells = binary.LittleEndian.AppendUint64(*cells, math.Float64bits(price))
			}
			rows[t] = sha256.Sum256(*cells)
		})
		hash := sha256.New()
		_ = binary.Write(hash, binary.LittleEndian, rows) // a hash never fails
		fmt.Fprintln(hash, p.prices.Dates, p.prices.Tickers)
		return executed{execution, hash.Sum(nil)}, err
	})
}

// shelved is a corpus and the digest of all that a run may read of it.
type shelved struct {
	*store.Corpus
	digest func() []byte
}

func digestMentions(mentions []corpus.Mention) []byte {
	hash := sha256.New()
	labels := map[*corpus.Label]string{} // mentions share their labels
	var parts corpus.Parts
	for chunk := range slices.Chunk(mentions, 256) {
		parts = parts[:0]
		for _, m := range chunk {
			label, described := labels[m.Label]
			if !described {
				label = fmt.Sprint(m.Label)
				labels[m.Label] = label
			}
			report := ""
			if m.Report != (corpus.Report{}) {
				report = m.Report.String()
			}
			parts = binary.AppendVarint(append(parts, m.Content[:]...), m.AvailableAt().Unix())
			parts = parts.And(m.Ticker).And(m.Source).And(label).And(report)
		}
		hash.Write(parts)
	}
	return hash.Sum(nil)
}

// read loads the prices and, meanwhile, the corpora.
func (r Runner) read(ctx context.Context, spec Spec) (in inputs, err error) {
	if in.latestImport, err = r.Workspace.LatestImport(ctx, spec.Texts, spec.TrainTexts); err != nil {
		return in, err
	}
	version, err := r.Workspace.ImportsRevision(ctx)
	if err != nil {
		return in, err
	}
	var pricesErr error
	var reading sync.WaitGroup
	reading.Go(func() {
		in.pricing, pricesErr = r.Shelf.prices.Get(struct{}{}, version, func() (*pricing, error) {
			prices, err := r.Workspace.Prices(ctx, market.ExecutionFields()...)
			return &pricing{prices, memo.New[market.Trade, executed](2)}, err
		})
	})
	in.corpora = map[string]*shelved{}
	for _, name := range slices.Compact([]string{spec.Texts, cmp.Or(spec.TrainTexts, spec.Texts)}) {
		r.Report(Progress{Stage: "reading " + name})
		in.corpora[name], err = r.Shelf.corpora.Get(name, version, func() (*shelved, error) {
			c, err := r.Workspace.Corpus(ctx, name)
			return &shelved{c, sync.OnceValue(func() []byte { return digestMentions(c.Mentions) })}, err
		})
		if err != nil {
			break
		}
	}
	reading.Wait()
	return in, cmp.Or(pricesErr, err)
}
