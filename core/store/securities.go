package store

import (
	"context"
	"database/sql"
	"maps"
	"slices"
)

type securityKey struct {
	isIndex bool
	ticker  string
}

// securities maps tickers to their stable ids and back. Id 0 is no stock.
type securities struct {
	ids     map[securityKey]int32
	tickers map[int32]string
}

func readSecurities(ctx context.Context, q querier) (securities, error) {
	s := securities{ids: map[securityKey]int32{{}: 0}, tickers: map[int32]string{}}
	err := each(ctx, q, func(rows *sql.Rows) error {
		var id int32
		var key securityKey
		err := rows.Scan(&id, &key.isIndex, &key.ticker)
		s.ids[key], s.tickers[id] = id, key.ticker
		return err
	}, "SELECT id, is_index, ticker FROM securities")
	return s, err
}

// end returns a number above every id.
func (s securities) end() int32 { return slices.Max(slices.Collect(maps.Values(s.ids))) + 1 }

func (s securities) stock(ticker string) int32 { return s.ids[securityKey{ticker: ticker}] }

// security returns the id of a ticker, registering a new one.
func (im *Import) security(key securityKey) (int32, error) {
	im.terms.UsesMarket = im.terms.UsesMarket || key.ticker != ""
	if id, known := im.securities.ids[key]; known {
		return id, nil
	}
	if err := im.catchUp(); err != nil {
		return 0, err
	}
	id, err := insert(im.ctx, im.tx, "INSERT INTO securities (is_index, ticker, import_id) VALUES (?, ?, ?)", key.isIndex, key.ticker, im.id)
	im.securities.ids[key], im.securities.tickers[int32(id)] = int32(id), key.ticker
	return int32(id), err
}
