package store

import (
	"context"
	"database/sql"
)

type securityKey struct {
	isIndex bool
	ticker  string
}

// securities maps tickers to their stable ids and back. Id 0 is no stock.
type securities struct {
	stocks, indices map[string]int32
	tickers         map[int32]string
}

func readSecurities(ctx context.Context, q querier) (securities, error) {
	s := securities{stocks: map[string]int32{"": 0}, indices: map[string]int32{}, tickers: map[int32]string{}}
	err := each(ctx, q, func(rows *sql.Rows) error {
		var id int32
		var key securityKey
		err := rows.Scan(&id, &key.isIndex, &key.ticker)
		s.add(key, id)
		return err
	}, "SELECT id, is_index, ticker FROM securities")
	return s, err
}

func (s securities) ids(isIndex bool) map[string]int32 {
	if isIndex {
		return s.indices
	}
	return s.stocks
}

func (s securities) add(key securityKey, id int32) {
	s.ids(key.isIndex)[key.ticker], s.tickers[id] = id, key.ticker
}

// end returns a number above every id.
func (s securities) end() int32 {
	var last int32
	for id := range s.tickers {
		last = max(last, id)
	}
	return last + 1
}

func (s securities) stock(ticker string) int32 { return s.stocks[ticker] }

// security returns the id of a ticker, registering a new one.
func (im *Import) security(key securityKey) (int32, error) {
	im.terms.UsesMarket = im.terms.UsesMarket || key.ticker != ""
	if id, known := im.securities.ids(key.isIndex)[key.ticker]; known {
		return id, nil
	}
	if err := im.catchUp(); err != nil {
		return 0, err
	}
	id, err := insert(im.ctx, im.tx, "INSERT INTO securities (is_index, ticker, import_id) VALUES (?, ?, ?)", key.isIndex, key.ticker, im.id)
	im.securities.add(key, int32(id))
	return int32(id), err
}
