package backtest

import (
	"fmt"
	"slices"
)

// variant is the terms of one case of a sensitivity.
type variant struct {
	label string
	terms
}

// sensitivities lays out the cases, and returns the jobs that fill in their figures.
func (p *plan) sensitivities(s Signal, benchmark yardstick) (all []Sensitivity, jobs []func()) {
	performances := map[terms]*Performance{} // the chosen case is in every sensitivity, but is traded once
	add := func(id, title string, variants []variant) {
		sensitivity := Sensitivity{ID: id, Title: title}
		for _, v := range variants {
			if _, planned := performances[v.terms]; !planned {
				performances[v.terms] = nil
				if q := p.replan(s, v.terms); q.end > 0 {
					performance, dates := new(Performance), q.dates()
					performances[v.terms] = performance
					jobs = append(jobs, func() {
						*performance = q.simulate(q.books[q.headline], v.terms, nil).curve(dates, benchmark.on(dates)).Performance
					})
				}
			}
			sensitivity.Cases = append(sensitivity.Cases, Case{v.label, v.terms == p.terms, performances[v.terms]})
		}
		all = append(all, sensitivity)
	}
	add("costs", "Costs", p.costVariants())
	add("size", "Portfolio size", p.sizeVariants())
	add("delay", "Delay", p.delayVariants())
	if len(p.x.rules.Boards) > 0 {
		add("limits", "Price limits", p.limitVariants())
	}
	return all, jobs
}

// replan returns a plan for other terms; costs and limits do not change it.
func (p *plan) replan(s Signal, t terms) *plan {
	if t.K == p.K && t.Layers == p.Layers && t.Delay == p.Delay {
		return p
	}
	return newPlan(p.x, s, t)
}

func (t terms) costVariants() (variants []variant) {
	for _, t.costScale = range []float64{0, 0.5, 1, 2, 3} {
		variants = append(variants, variant{fmt.Sprintf("%g × costs", t.costScale), t})
	}
	return variants
}

func (t terms) sizeVariants() (variants []variant) {
	if t.Strategy == StrategyLayers {
		for _, t.Layers = range distinct(2, 3, 5, 10, t.Layers) {
			variants = append(variants, variant{fmt.Sprintf("%d layers", t.Layers), t})
		}
		return variants
	}
	drop := t.Drop
	for _, t.K = range distinct((t.K+2)/3, (t.K+1)/2, t.K, 2*t.K, 3*t.K) {
		t.Drop = min(drop, t.K)
		variants = append(variants, variant{fmt.Sprintf("Top %d", t.K), t})
	}
	return variants
}

func (t terms) delayVariants() (variants []variant) {
	for _, t.Delay = range distinct(0, 1, 2, t.Delay) {
		label := fmt.Sprintf("%d days late", t.Delay)
		if t.Delay < 2 {
			label = [...]string{"On time", "1 day late"}[t.Delay]
		}
		variants = append(variants, variant{label, t})
	}
	return variants
}

func (t terms) limitVariants() []variant {
	on, off := t, t
	on.NoLimits, off.NoLimits = false, true
	return []variant{{"Limits applied", on}, {"Limits ignored", off}}
}

func distinct(values ...int) []int {
	slices.Sort(values)
	return slices.Compact(values)
}
