package tone

import (
	"cmp"
	"slices"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/sdk"
)

const wordsPerTable, wordsPerCloudSide = 30, 50

// wordFindings lists and draws the words whose values in the first column are highest and lowest.
func wordFindings(words []string, columns []sdk.Column, note string) []sdk.Finding {
	strengths := columns[0].Values
	side := func(sign float64, most int) []int {
		return Top(len(words), most, func(j int) float64 { return sign * strengths[j] })
	}
	findings := []sdk.Finding{
		Table("Positive words", sdk.ChartBars, note, words, side(1, wordsPerTable), columns...),
		Table("Negative words", sdk.ChartBars, note, words, side(-1, wordsPerTable), columns...),
		Table("Word cloud", sdk.ChartCloud, note, words, append(side(1, wordsPerCloudSide), side(-1, wordsPerCloudSide)...), columns[0]),
	}
	return slices.DeleteFunc(findings, func(f sdk.Finding) bool { return len(f.Labels) == 0 })
}

// Top returns at most so many of the places from 0 to count-1 that have a positive merit, the highest
// first. The earlier place wins a tie, which in a vocabulary is the more widespread word.
func Top(count, most int, merit func(place int) float64) []int {
	merits, places := make([]float64, count), []int{}
	for place := range merits {
		if merits[place] = merit(place); merits[place] > 0 {
			places = append(places, place)
		}
	}
	slices.SortFunc(places, func(a, b int) int { return cmp.Or(cmp.Compare(merits[b], merits[a]), a-b) })
	return places[:min(most, len(places))]
}

// Table makes a finding of some rows of labels and columns.
func Table(title, chart, note string, labels []string, rows []int, columns ...sdk.Column) sdk.Finding {
	f := sdk.Finding{Title: title, Chart: chart, Note: note, Labels: sparse.Pick(labels, rows)}
	for _, column := range columns {
		f.Columns = append(f.Columns, sdk.Column{Name: column.Name, Values: sparse.Pick(column.Values, rows)})
	}
	return f
}
