package synth

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"tidings/core/corpus"
	"tidings/core/market"
)

// Shares of the texts. Good and bad news are equally likely, so a count says nothing.
const (
	neutralShare  = 0.24
	bareDateShare = 0.1
	bodyShare     = 0.25
)

// story is a text with its planted truth.
type story struct {
	corpus.Text
	tone int
}

// newsroom writes one company's news.
type newsroom struct {
	random, labelRandom *rand.Rand
	security            market.Security
	perDay, labelNoise  float64
	usedTitles          map[string]bool
}

func newNewsroom(c Config, index int, security market.Security) newsroom {
	return newsroom{
		random: newStream(c.Seed, forNews, index), labelRandom: newStream(c.Seed, forLabels, index),
		security: security, perDay: c.NewsPerDay, labelNoise: c.LabelNoise, usedTitles: map[string]bool{},
	}
}

// write returns one calendar day's stories, which arrive as a Poisson process.
func (n *newsroom) write(date market.Date) []story {
	var stories []story
	for arrival := n.random.ExpFloat64(); arrival < n.perDay; arrival += n.random.ExpFloat64() {
		tone := n.drawTone()
		text := corpus.Text{
			Tickers: []string{n.security.Ticker}, Title: n.title(tone), Source: Source, Label: n.label(tone),
		}
		if chance(n.random, bodyShare) {
			text.Body = pick(n.random, openings) + n.event(tone) + "。" + pick(n.random, closings)
		}
		if text.DateOnly = chance(n.random, bareDateShare); text.DateOnly {
			text.Published = market.China.EndOf(date)
		} else {
			// Half a minute past, so that no text falls on the close itself.
			minute := time.Duration(24 * 60 * arrival / n.perDay)
			text.Published = market.China.At(date, 0).Add(minute*time.Minute + 30*time.Second)
		}
		stories = append(stories, story{text, tone})
	}
	return stories
}

func (n *newsroom) drawTone() int {
	if chance(n.random, neutralShare) {
		return 0
	}
	return 2*n.random.IntN(2) - 1
}

// label returns the tone or, when the vendor errs, one of the other two.
func (n *newsroom) label(tone int) string {
	if chance(n.labelRandom, n.labelNoise) {
		tone = (tone+2+n.labelRandom.IntN(2))%3 - 1
	}
	return strconv.Itoa(tone)
}

// title returns a headline that the company has not had before.
func (n *newsroom) title(tone int) string {
	for {
		title := n.security.Name + pick(n.random, leads) + n.event(tone)
		if !n.usedTitles[title] {
			n.usedTitles[title] = true
			return title
		}
	}
}

// event fills in a phrase.
func (n *newsroom) event(tone int) string { return phrase(n.random, eventsByTone[tone+1]) }

// phrase draws one, with a number that says nothing of its tone.
func phrase(random *rand.Rand, choices []string) string {
	number := strconv.FormatFloat(between(random, 1, 80), 'f', 2, 64)
	return strings.Replace(pick(random, choices), "#", number, 1)
}
