package figure

import (
	"cmp"
	"fmt"
	"slices"
)

// abstract says how a factor's main portfolio did.
func (b backtestView) abstract(name string) []string {
	net, gross := b.main.Net.Performance, b.main.Gross.Performance
	period, own, excess := b.measure()
	earned, ahead := "Traded on %s, the portfolio returned %s a year after costs, and %s before them.", "Its excess over the benchmark was %s a year, after costs."
	if period == "Total" {
		earned, ahead = "Traded on %s, the portfolio returned %s in all after costs, and %s before them.", "Its excess over the benchmark was %s in all, after costs."
	}
	sentences := []string{fmt.Sprintf(earned, name, percent(own(net)), percent(own(gross)))}
	if excess(net) != nil {
		sentences = append(sentences, fmt.Sprintf(ahead, percent(excess(net))))
	}
	sentences = append(sentences, fmt.Sprintf("Its deepest drawdown was %s.", percent(&net.MaxDrawdown)))
	if b.main.Hypothetical {
		sentences = append(sentences, "Short sales are hypothetical.")
	}
	return sentences
}

func backtestsAbstract(all []Traded) []string {
	best := slices.MaxFunc(all, func(a, b Traded) int {
		return cmp.Compare(a.view().main.Net.Performance.TotalReturn, b.view().main.Net.Performance.TotalReturn)
	})
	lead := fmt.Sprintf("Of the %d factors, %s earned the most after costs; its lead has not been tested against chance.", len(all), best.Name)
	return append([]string{lead}, best.view().abstract(best.Name)...)
}
