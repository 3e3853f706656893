package synth

import (
	"math/rand/v2"

	"tidings/core/market"
)

const (
	memberShare  = 0.6
	redrawnShare = 0.15 // of the stocks, at each review after the first
	reviewMonths = 6
)

// universe keeps an index's membership, which is random and so predicts nothing.
type universe struct {
	random     *rand.Rand
	spells     []market.Membership
	openSpell  map[string]int // by ticker, an index into spells
	nextReview market.Date
}

func newUniverse(seed uint64) *universe {
	return &universe{
		random: newStream(seed, forUniverse, 0), openSpell: map[string]int{}, nextReview: market.Always,
	}
}

// review admits and removes listed companies if a review is due on date.
func (u *universe) review(companies []*company, date market.Date) {
	if date < u.nextReview {
		return
	}
	isFirst := u.nextReview == market.Always
	u.nextReview = date.MonthStart().AddMonths(reviewMonths)
	for _, company := range companies {
		if date < company.Listed || !isFirst && !chance(u.random, redrawnShare) {
			continue
		}
		spell, isMember := u.openSpell[company.Ticker]
		switch belongs := chance(u.random, memberShare); {
		case belongs && !isMember:
			u.openSpell[company.Ticker] = len(u.spells)
			u.spells = append(u.spells, market.Membership{Ticker: company.Ticker, From: date, Until: market.Never})
		case isMember && !belongs:
			u.spells[spell].Until = date
			delete(u.openSpell, company.Ticker)
		}
	}
}
