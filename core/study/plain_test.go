package study

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/plugins/sdk"
)

// These tests set each shortcut beside its definition.

func TestRecentTextsRememberAsMuchAsAListOfAll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var recent recentTexts
		kept, now := map[byte]int64{}, time.Time{}.Unix()
		for range 60 {
			now += rapid.SampledFrom([]int64{0, 1, corpus.RepeatWindow / 3, corpus.RepeatWindow}).Draw(t, "step")
			content := rapid.ByteMax(2).Draw(t, "content")
			first, seen := kept[content]
			repeats := seen && now-first <= corpus.RepeatWindow
			if !repeats {
				kept[content] = now
			}
			require.Equal(t, repeats, recent.has(corpus.Mention{Document: &corpus.Document{Content: corpus.Digest{content}}}, now))
		}
	})
}

func TestTheLowestLotsAreThoseThatSortFirst(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lot := rapid.Map(rapid.Uint16(), func(v uint16) corpus.Digest { return corpus.Digest{byte(v), byte(v >> 14)} })
		lots := rapid.SliceOfN(lot, 1, 200).Draw(t, "lots")
		n, order := rapid.IntRange(1, len(lots)).Draw(t, "n"), make([]int, len(lots))
		for i := range order {
			order[i] = i
		}
		slices.SortStableFunc(order, func(a, b int) int { return lots[a].Compare(lots[b]) })
		require.Equal(t, slices.Sorted(slices.Values(order[:n])), lowest(lots, n))
	})
}

func TestWindowsHoldTheTextsThatAScanOfAllWouldFind(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		days := rapid.SliceOfNDistinct(rapid.Map(rapid.IntRange(0, 60), func(d int) market.Date { return market.Date(d) }), 1, 30, rapid.ID).Draw(t, "days")
		slices.Sort(days)
		shape, clock := sdk.Shape{Days: rapid.IntRange(1, 8).Draw(t, "span"), PerDay: rapid.IntRange(0, 2).Draw(t, "most")}, market.Clock{Market: market.China, Days: days}
		var texts []*text
		for i, day := range rapid.SliceOfN(rapid.IntRange(-5, 65), 0, 60).Draw(t, "texts") {
			texts = append(texts, &text{Mention: corpus.Mention{Ticker: fmt.Sprint(i % 3)}, digest: corpus.Digest{byte(i)}, arrival: clock.Arrive(market.China.At(market.Date(day), 9))})
		}
		slices.SortStableFunc(texts, func(a, b *text) int { return cmp.Compare(a.arrival.Day, b.arrival.Day) })
		want := []sample{}
		for row, today := range days {
			for _, ticker := range []string{"0", "1", "2"} {
				s, perDay := sample{day: today, row: row}, map[int]int{}
				var parts []string
				for _, x := range slices.Backward(texts) {
					age := int(today - x.arrival.Day)
					if x.Ticker != ticker || age < 0 || age >= shape.Days && x.arrival.Counted != today {
						continue
					}
					age = min(age, shape.Days-1)
					if perDay[age]++; shape.PerDay == 0 || perDay[age] <= shape.PerDay {
						s.items, parts = slices.Insert(s.items, 0, item{x, age}), append(parts, string(x.digest[:]), fmt.Sprint(age))
					}
				}
				if s.key = corpus.DigestOf(parts...); s.items != nil {
					want = append(want, s)
				}
			}
		}
		require.Equal(t, want, makeSamples(texts, shape, days))
	})
}

func TestLanesHoldAtMostAMillionTexts(t *testing.T) {
	periods := slices.Repeat([]period{{trainFrom: 0, cutoff: 5, end: 9}}, 6)
	of := func(count int) []*text { return slices.Repeat([]*text{{arrival: market.Arrival{Day: 3}}}, count) }
	require.Equal(t, []int{1, 3, 4, 2, 2, 1}, []int{
		lanesFor(1, periods, nil), lanesFor(2, periods, nil), lanesFor(16, periods, of(250_000)),
		lanesFor(16, periods[:2], nil), lanesFor(16, periods, of(400_000)), lanesFor(16, periods, of(1_100_000)),
	})
}
