package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tidings/core/evaluate"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

// Item is one text about one stock, with what each factor stored for it.
type Item struct {
	Document int64       `json:"document"`
	Time     string      `json:"time" doc:"When it became available, in the market's zone; empty if it is undated"`
	Ticker   string      `json:"ticker"`
	Corpus   string      `json:"corpus" doc:"Empty for an undated text"`
	Title    string      `json:"title"`
	Body     string      `json:"body"`
	Source   string      `json:"source"`
	Broker   string      `json:"broker"`
	Scores   []ItemScore `json:"scores"`
}

// ItemScore is a factor's stored score of a text.
type ItemScore struct {
	Factor string   `json:"factor"`
	Score  *float64 `json:"score" doc:"Out of sample; null if there is none, and then the note says why"`
	Date   string   `json:"date,omitempty" doc:"On which the score counts"`
	Fold   int      `json:"fold,omitempty"`
	Note   string   `json:"note"`
}

// ItemSheet shows a text in full, and its scores.
func ItemSheet(item Item, synthetic bool) Sheet {
	present := func(parts ...string) string {
		return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
	}
	whole := Chart{
		ID: "text", Title: "The whole text", Kind: Passage, Unit: Number, Note: present(item.Source, item.Broker), Series: []Series{},
		Pieces: []study.Piece{{Text: sdk.Document{Title: item.Title, Body: item.Body}.Text()}},
	}
	sheet := Sheet{Title: fmt.Sprintf("Text no. %d", item.Document), Subtitle: present(item.Ticker, cmp.Or(item.Time, "without a time"), item.Corpus), Synthetic: synthetic, Charts: []Chart{whole}}
	if len(item.Scores) == 0 {
		sheet.Conventions = []string{"The workspace has no run, so the text has no scores."}
		return sheet
	}
	scores := Table{Title: "Stored scores", Verbatim: []int{0}, Columns: []Column{{Name: "Factor"}, {Name: "Score", Numeric: true}, {Name: "Fold", Numeric: true}, {Name: "Counts on"}, {Name: "Remark"}}}
	for _, s := range item.Scores {
		fold, link := "", Link{}
		if s.Fold > 0 {
			fold = fmt.Sprint(s.Fold)
		}
		if s.Score != nil {
			link = Link{Date: s.Date, Ticker: item.Ticker}
		}
		scores.Rows, scores.Links = append(scores.Rows, []string{s.Factor, optional(s.Score), fold, s.Date, s.Note}), append(scores.Links, link)
	}
	sheet.Summary = []Table{scores}
	sheet.Conventions = []string{"Each score is the one that the run stored, out of sample, and its words are weighed by the model of the fold that gave it. Each plugin's scores and weights have their own scale."}
	return sheet
}

// ReadingSheet shows one model's reading of a text. It is made to be joined to the ItemSheet.
func ReadingSheet(r study.Reading, synthetic bool) Sheet {
	name := modelName(r.Run, r.Fold)
	chart := passageChart(r.Pieces, r.Signed)
	chart.ID, chart.Title = "reading", fmt.Sprintf("%s: score %s", name, Significant(r.Stored))
	var notes []string
	if r.Method == "" {
		chart.Pieces, chart.Empty = nil, r.Note
	} else if r.Note != "" {
		notes = append(notes, r.Note)
	}
	if r.Among > 1 {
		notes = append(notes, fmt.Sprintf("The score rests on %d texts.", r.Among))
	}
	if r.Among > 1 && r.Weight != nil && r.DayWeight != nil {
		notes = append(notes, fmt.Sprintf("This one has the weight %s within its day, and that day has %s.", Significant(*r.Weight), Significant(*r.DayWeight)))
	}
	if r.TitleOnly {
		notes = append(notes, "The model reads only the title.")
	}
	sheet := Sheet{Title: name, Synthetic: synthetic}
	if len(r.Withheld) > 0 {
		notes = append(notes, "This is all that the model was shown: the forecasts were masked, as they were in training.")
		withheld := Table{Title: "Masked for " + r.Run, Columns: []Column{{Name: "Sentence"}}, Verbatim: []int{0}}
		for _, sentence := range r.Withheld {
			withheld.Rows = append(withheld.Rows, []string{sentence})
		}
		sheet.Summary = append(sheet.Summary, withheld)
	}
	for _, warning := range r.Warnings {
		sheet.Warnings = append(sheet.Warnings, r.Run+": "+warning)
	}
	if len(r.Terms) > 0 {
		terms := Table{Title: "Heaviest terms: " + name, Columns: ledgerColumns(1, "Term", "Times", "Weight"), Verbatim: []int{0}}
		for _, term := range firstRows(r.Terms, termsListed, &terms) {
			terms.Rows = append(terms.Rows, []string{shortLine(term.Term, longestHeadline), fmt.Sprint(term.Count), Significant(term.Weight)})
		}
		sheet.Summary = append(sheet.Summary, terms)
	}
	chart.Note = strings.Join(notes, " ")
	sheet.Charts = []Chart{chart}
	return sheet
}

// Dispute is a disagreement, with the text that has the largest part of each factor's value. Without one, its document is 0.
type Dispute struct {
	evaluate.Disagreement
	Texts [2]study.Headline `json:"texts"`
}

// DisputesSheet lists where two factors disagree most.
func DisputesSheet(factors [2]string, disputes []Dispute, o evaluate.Options, l Listing) Sheet {
	table := l.stockTable("Widest gaps in rank", 1, "Date", "Rank by "+factors[0], "Rank by "+factors[1], "Forward return", "Return's rank")
	for _, name := range []string{"Nearer", "Heaviest text of " + factors[0], "Heaviest text of " + factors[1]} {
		table.Verbatim, table.Columns = append(table.Verbatim, len(table.Columns)), append(table.Columns, Column{Name: name})
	}
	nearer := map[string]int{}
	for _, d := range disputes {
		nearer[d.Nearer]++
		l.addRow(&table, Link{Date: d.Date.String(), Ticker: d.Ticker}, "", d.Date.String(), percent(&d.Ranks[0]), percent(&d.Ranks[1]), finePercent(&d.Return), percent(&d.ReturnRank),
			d.Nearer, shortLine(d.Texts[0].Title, longestHeadline), shortLine(d.Texts[1].Title, longestHeadline))
	}
	table.Sortable, table.Note = true, fmt.Sprintf("%s was nearer in %d of these cases and %s in %d. So few extreme cases say nothing about which factor is better.", factors[0], nearer[factors[0]], factors[1], nearer[factors[1]])
	sheet := Sheet{
		Title: fmt.Sprintf("Where %s and %s disagree most", factors[0], factors[1]), Subtitle: fmt.Sprintf("%s · universe: %s", o.Return(), o.Universe), Synthetic: l.Synthetic,
		Summary: []Table{table},
		Conventions: []string{
			"Each stock is listed once, on the date of its widest gap. Ranks run from 0% for the lowest to 100% for the highest, after treatment, among the stocks that have both values and a forward return.",
			"The list covers all the dates and stocks that these two factors share, whichever others are being compared.",
			"The nearer factor is the one whose rank was nearer to that of the forward return, which starts at the first factor's execution price.",
		},
	}
	if len(disputes) == 0 {
		sheet.Summary, sheet.Warnings = nil, []string{fmt.Sprintf("The factors rank alike on every date that has %d stocks with both values and a forward return, if there is any.", o.MinStocks)}
	}
	return sheet
}
