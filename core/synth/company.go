package synth

import (
	"fmt"

	"tidings/core/market"
)

// The planted effect of one text of tone +1 on its stock's daily return.
const (
	jump       = 0.025  // on the day it first counts
	firstDrift = 0.0018 // on the next trading day, at Signal 1
	driftKept  = 0.90   // from each trading day to the next
)

const lateListingShare = 0.08

var industries = [...]string{"电子", "医药", "机械", "化工", "食品", "能源", "建材", "传媒"}

// company joins a stock's news to its prices: the planted truth lives here.
type company struct {
	market.Security
	stock    stock
	newsroom newsroom
	signal   float64
	// The summed tones that count at the coming close, and at the one after it.
	toneDue, toneAfterClose int
	drift                   float64
}

func newCompany(c Config, index int) *company {
	profile := newStream(c.Seed, forProfile, index)
	industry := profile.IntN(len(industries))
	security := market.Security{
		Ticker: tickerOf(index), Name: nameOf(index) + industries[industry], Industry: industries[industry],
		AsOf: market.Always, Listed: c.Start - market.Date(400+profile.IntN(4000)), Delisted: market.Never,
	}
	if chance(profile, lateListingShare) && index > 0 { // the first stock keeps a small world from being empty
		security.Listed = c.Start + market.Date(20+profile.IntN(700))
	}
	for !isTradingDay(security.Listed) {
		security.Listed++
	}
	return &company{
		Security: security,
		stock:    newStock(newStream(c.Seed, forPrices, index), security.Ticker, industry),
		newsroom: newNewsroom(c, index, security),
		signal:   c.Signal,
	}
}

// tickerOf alternates between the main boards of Shanghai and Shenzhen.
func tickerOf(index int) string {
	if index%2 == 0 {
		return fmt.Sprintf("%06d.SH", 600000+index/2)
	}
	return fmt.Sprintf("%06d.SZ", 1+index/2)
}

// nameOf returns 示例 ("example") and two characters that no other index has.
func nameOf(index int) string {
	characters := []rune("青岚松柏枫桐杉柳梅兰竹菊荷桂棠梨杏桃榆槐山川江河湖海溪泉潭湾" +
		"云霞星辰月晨夕露霜雪鹤鹿燕雁鸥鹭莺鲤鲸麟琴棋书画墨砚笛箫钟鼓" +
		"东南西北春夏秋冬朱紫蓝白玄黄碧翠丹橙银灰亭台楼阁轩舟帆桥岛屿")
	row, column := index/len(characters), index%len(characters)
	return "示例" + string(characters[column]) + string(characters[(row+7*column+1)%len(characters)])
}

// publish returns a calendar day's stories and notes when each will count.
func (c *company) publish(date market.Date) []story {
	stories := c.newsroom.write(date)
	for _, story := range stories {
		if isTradingDay(date) && !story.Published.Before(market.China.Close(date)) {
			c.toneAfterClose += story.tone
		} else {
			c.toneDue += story.tone
		}
	}
	return stories
}

// trade returns a trading day's bar, or false if the stock is suspended. What the
// news would have done on such a day is lost: caught up later, a jump would be predictable.
func (c *company) trade(date market.Date, economy *economy) (market.Bar, bool) {
	tone := float64(c.toneDue)
	fromNews := jump*tone + c.drift
	c.drift = driftKept*c.drift + c.signal*firstDrift*tone
	c.toneDue, c.toneAfterClose = c.toneAfterClose, 0
	return c.stock.trade(date, economy, fromNews)
}
