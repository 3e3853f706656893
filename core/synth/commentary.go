package synth

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"gonum.org/v1/gonum/stat"

	"tidings/core/corpus"
	"tidings/core/market"
)

// CommentaryConfig describes commentary on given prices.
type CommentaryConfig struct {
	Seed   uint64
	PerDay int     // texts for each trading day
	Lead   float64 // the correlation of a day's mood with the next day's return
}

// DemoCommentary returns the usual strength: a lead that a few years of days show clearly.
func DemoCommentary() CommentaryConfig { return CommentaryConfig{Seed: 1, PerDay: 4, Lead: 0.25} }

// Check finds the settings that are out of range.
func (c CommentaryConfig) Check() error {
	switch {
	case c.PerDay < 1 || c.PerDay > MaxNewsPerDay:
		return fmt.Errorf("--per-day must be between 1 and %d, not %d", MaxNewsPerDay, c.PerDay)
	case !(math.Abs(c.Lead) <= 1):
		return fmt.Errorf("--lead is a correlation, from -1 to 1, not %g", c.Lead)
	}
	return nil
}

// Commentary writes five-class Chinese commentary for each day of the closes but the first and the last, in
// time order. A day's mood is part noise and part the NEXT day's return, which no real writer knows. So the
// mood leads the price by exactly one day, and no past return enters it. Every other text appears in the
// night session, from 21:00 on the trading day before. A label is the text's class, from -2 to 2, but one in ten is a class off.
func Commentary(ticker string, closes market.Series, c CommentaryConfig) ([]corpus.Text, error) {
	const fewestDays, wildest, disagreement, labelNoise = 30, 3, 0.7, 0.1
	if err := c.Check(); err != nil {
		return nil, err
	}
	if len(closes.Dates) < fewestDays {
		return nil, fmt.Errorf("%s has %d days of prices, and commentary needs at least %d", ticker, len(closes.Dates), fewestDays)
	}
	returns := make([]float64, len(closes.Dates)-1) // from each day to the next
	for t := range returns {
		returns[t] = math.Log(closes.Values[t+1] / closes.Values[t])
	}
	mean, deviation := stat.MeanStdDev(returns, nil)
	if !(deviation > 0) {
		return nil, fmt.Errorf("the returns of %s are constant, so there is nothing for commentary to lead", ticker)
	}
	random := newStream(c.Seed, forCommentary, 0)
	var texts []corpus.Text
	for t := 1; t < len(returns); t++ {
		foresight := min(max((returns[t]-mean)/deviation, -wildest), wildest)
		mood := c.Lead*foresight + math.Sqrt(1-c.Lead*c.Lead)*random.NormFloat64()
		for i := range c.PerDay {
			opens, minutes := market.China.At(closes.Dates[t], 9), 6*60
			if (t+i)%2 == 0 {
				opens, minutes = market.China.At(closes.Dates[t-1], 21), 4*60
			}
			class := nearestClass(mood + disagreement*random.NormFloat64())
			text := comment(random, class)
			if chance(random, labelNoise) {
				class = nearestClass(float64(class + pick(random, []int{-1, 1})))
			}
			text.Published = opens.Add(time.Duration(random.IntN(minutes))*time.Minute + time.Second) // midnight sharp would read as a bare date
			text.Tickers, text.Label = []string{ticker}, strconv.Itoa(class)
			texts = append(texts, text)
		}
	}
	slices.SortStableFunc(texts, func(a, b corpus.Text) int { return a.Published.Compare(b.Published) })
	return texts, nil
}

func nearestClass(mood float64) int { return int(min(max(math.Round(mood), -2), 2)) }

// comment words a class. Its title starts with the mark for "synthetic".
func comment(random *rand.Rand, class int) corpus.Text {
	reasons := [][]string{
		{"库存大幅累积", "下游需求骤降", "供应严重过剩", "资金恐慌离场"},
		{"库存小幅增加", "下游采购谨慎", "供应略显宽松", "现货贴水扩大"},
		{"库存变化不大", "下游按需采购", "供需基本平衡", "市场等待指引"},
		{"库存小幅回落", "下游订单回暖", "供应略显偏紧", "现货升水走高"},
		{"库存急剧去化", "下游需求旺盛", "供应严重短缺", "资金大举入场"},
	}
	views := [][]string{
		{"期价恐将大跌", "建议坚决做空", "后市强烈看空"},
		{"期价震荡偏弱", "建议逢高减仓", "上方压力渐显"},
		{"期价区间整理", "建议暂时观望", "方向尚不明朗"},
		{"期价震荡偏强", "建议逢低试多", "下方支撑渐显"},
		{"期价有望大涨", "建议坚决做多", "后市强烈看多"},
	}
	return corpus.Text{
		Title:  "【合成】" + pick(random, views[class+2]),
		Body:   fmt.Sprintf("%s，仓单%d吨。", pick(random, reasons[class+2]), 10000+random.IntN(90000)),
		Source: Source,
	}
}
