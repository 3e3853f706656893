package study

import (
	"math"
	"slices"
	"time"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/plugins/sdk"
)

// Weighed is the weight of a day or a text.
type Weighed struct {
	Weight *float64 `json:"weight" doc:"The plugin's, or else the sum of the contributions within; null if there is neither"`
	Shade  float64  `json:"shade" doc:"The weight as a share of the sample's heaviest of its kind, from -1 to 1"`
}

// ExplainedDay is one calendar day of a sample. Text from after a day's cut-off belongs to the next.
type ExplainedDay struct {
	Date    string `json:"date"`
	DaysAgo int    `json:"days_ago"`
	Weighed
	Texts []ExplainedText `json:"texts" doc:"The latest first"`
}

// ExplainedText is one text of a sample.
type ExplainedText struct {
	Document int64  `json:"document"`
	Time     string `json:"time" doc:"When it became available, in the market's zone"`
	Title    string `json:"title"`
	Weighed
	Terms  []Term  `json:"terms" doc:"The heaviest first"`
	Pieces []Piece `json:"pieces" doc:"All that the plugin was given of it, in order"`
}

// daysOf lays an account over its sample. A day without text is listed only if it has weight.
func daysOf(s sample, account sdk.Explanation, m market.Market) []ExplainedDay {
	spans := make([][]sdk.Span, len(s.items))
	ofTexts, ofDays := make([]float64, len(s.items)), make([]float64, s.items[0].daysAgo+1)
	for _, span := range account.Spans {
		spans[span.Item] = append(spans[span.Item], span)
		ofTexts[span.Item] += span.Weight
		ofDays[s.items[span.Item].daysAgo] += span.Weight
	}
	if !sdk.AddsUp(account.Method) { // other weights need not add up
		ofTexts, ofDays = nil, nil
	}
	if len(account.Documents) > 0 {
		ofTexts = account.Documents
	}
	if len(account.Days) > 0 {
		ofDays = account.Days
	}
	days := make([]ExplainedDay, max(len(ofDays), s.items[0].daysAgo+1))
	for age := range days {
		days[age] = ExplainedDay{(s.day - market.Date(age)).String(), age, weighed(ofDays, age), []ExplainedText{}}
	}
	signed := isSigned(account)
	for i, item := range slices.Backward(s.items) {
		day := &days[item.daysAgo]
		day.Texts = append(day.Texts, ExplainedText{
			item.ID, localTime(item.Text, m), item.Title, weighed(ofTexts, i), termsOf(spans[i]), piecesOf([]rune(item.view.Text()), spans[i], signed),
		})
	}
	return slices.DeleteFunc(days, func(d ExplainedDay) bool { return len(d.Texts) == 0 && d.Shade == 0 })
}

func weighed(weights []float64, i int) Weighed {
	if weights == nil {
		return Weighed{}
	}
	w := Weighed{Weight: &weights[i]}
	if heaviest := math.Max(slices.Max(weights), -slices.Min(weights)); heaviest > 0 {
		w.Shade = weights[i] / heaviest
	}
	return w
}

func localTime(t corpus.Text, m market.Market) string {
	available := t.AvailableAt()
	if t.DateOnly && available.Equal(t.Published) {
		return available.In(m.Zone()).Format(time.DateOnly)
	}
	return available.In(m.Zone()).Format("2006-01-02 15:04")
}
