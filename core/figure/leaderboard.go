package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"tidings/core/evaluate"
)

// ranked returns the results by falling mean Rank IC.
func ranked(c evaluate.Comparison) []evaluate.Result {
	mean := func(r evaluate.Result) float64 { return *cmp.Or(r.RankIC.Mean, new(math.Inf(-1))) }
	return slices.SortedStableFunc(slices.Values(c.Factors), func(a, b evaluate.Result) int { return cmp.Compare(mean(b), mean(a)) })
}

func interval(low, high *float64) string {
	if low == nil || high == nil {
		return Missing
	}
	return Decimal(low, 3) + " to " + Decimal(high, 3)
}

func leaderboard(c evaluate.Comparison, stage evaluate.Stage) Table {
	table := Table{
		Title: "Leaderboard", Sortable: true, Verbatim: []int{0},
		Note: fmt.Sprintf("The interval is a 95%% block bootstrap's, for one factor alone. The verdicts allow for every factor tried, %d in all. "+
			"The spread is the highest layer's mean %s less the lowest's, before costs.", c.Variants, c.Options.Return()),
	}
	results := ranked(c)
	table.Rows = make([][]string, len(results))
	add := func(column Column, cell func(r evaluate.Result) string) {
		addColumn(&table, column, func(i int) string { return cell(results[i]) })
	}
	add(Column{Name: "Factor"}, func(r evaluate.Result) string { return r.Name })
	add(Column{"Mean Rank IC", true}, func(r evaluate.Result) string { return Decimal(r.RankIC.Mean, 4) })
	add(Column{"95% interval", true}, func(r evaluate.Result) string { return interval(r.Interval.Low, r.Interval.High) })
	add(Column{"ICIR", true}, func(r evaluate.Result) string { return Decimal(r.RankIC.IR, 2) })
	add(Column{"Spread", true}, func(r evaluate.Result) string { return finePercent(r.Spread.Mean) })
	if c.Options.Full {
		table.Note += " The top layer's excess is over the universe, a year and after costs."
		add(Column{"Top layer's excess", true}, func(r evaluate.Result) string { return percent(topExcess(r)) })
	}
	table.Note += caveats(c.Factors...)
	add(Column{Name: "Against zero"}, againstZero)
	if len(c.Factors) > 1 || stage == evaluate.Ranking {
		add(Column{Name: "Against the others"}, func(r evaluate.Result) string { return againstOthers(c, r.Name) })
	}
	return table
}

func topExcess(r evaluate.Result) *float64 {
	if layers := r.Traded.Layers; len(layers) > 0 {
		return layers[len(layers)-1].Performance.AnnualExcess
	}
	return nil
}

func againstZero(r evaluate.Result) string {
	switch {
	case r.Sparse:
		return "too sparse to tell"
	case r.Interval.Low == nil:
		return "too few dates"
	case r.Interval.Winner > 0:
		return "above zero"
	case r.Interval.Winner < 0:
		return "below zero"
	}
	return "not distinguishable"
}

// record returns how many factors one beats, and those that beat it, best first.
func record(c evaluate.Comparison, name string) (wins int, victors []string) {
	for _, rival := range ranked(c) {
		for _, p := range c.Pairs {
			winner, loser := p.A, p.B
			if p.Difference.Winner < 0 {
				winner, loser = loser, winner
			}
			if p.Difference.Winner != 0 && winner == name && loser == rival.Name {
				wins++
			} else if p.Difference.Winner != 0 && winner == rival.Name && loser == name {
				victors = append(victors, rival.Name)
			}
		}
	}
	return wins, victors
}

func againstOthers(c evaluate.Comparison, name string) string {
	switch wins, victors := record(c, name); {
	case len(c.Pairs) == 0:
		return Missing
	case len(victors) == 1:
		return fmt.Sprintf("beaten by %s", victors[0])
	case len(victors) > 1:
		return fmt.Sprintf("beaten by %s and %d more", victors[0], len(victors)-1)
	case wins > 0:
		return fmt.Sprintf("unbeaten, and beats %d of %d", wins, len(c.Factors)-1)
	}
	return "not distinguishable"
}

// comparisonAbstract says what the leaderboard shows of its first factor.
func comparisonAbstract(c evaluate.Comparison) []string {
	best := ranked(c)[0]
	if best.RankIC.Mean == nil {
		return []string{"No date has a Rank IC."}
	}
	format := "%s has a mean Rank IC of %s with the %s, over %d dates."
	if len(c.Factors) > 1 {
		format = "%s has the highest mean Rank IC: %s with the %s, over %d dates."
	}
	sentences := []string{fmt.Sprintf(format, best.Name, Decimal(best.RankIC.Mean, 4), c.Options.Return(), best.RankIC.Days)}
	switch {
	case best.Sparse || best.Interval.Low == nil:
		return append(sentences, "The data is too thin to draw a conclusion from.")
	case c.Variants == 1 && best.Interval.Winner == 0:
		sentences = append(sentences, "That cannot be told from zero.")
	case c.Variants == 1:
		sentences = append(sentences, "That differs from zero by more than chance.")
	case best.Interval.Winner == 0:
		sentences = append(sentences, fmt.Sprintf("That cannot be told from zero, allowing for the %d factors tried.", c.Variants))
	default:
		sentences = append(sentences, fmt.Sprintf("That differs from zero, even allowing for the %d factors tried.", c.Variants))
	}
	switch wins, _ := record(c, best.Name); {
	case len(c.Factors) == 1:
	case wins == 0:
		sentences = append(sentences, "Its lead over the others could be chance.")
	case wins == len(c.Factors)-1:
		sentences = append(sentences, "It beats every other factor here by more than chance.")
	default:
		sentences = append(sentences, fmt.Sprintf("It beats %d of the other %d by more than chance.", wins, len(c.Factors)-1))
	}
	if excess := topExcess(best); excess != nil {
		sentences = append(sentences, fmt.Sprintf("After costs, its top layer's excess over the universe was %s a year.", percent(excess)))
	}
	if best.Hindsight != "" {
		sentences = append(sentences, best.Hindsight)
	}
	return sentences
}
