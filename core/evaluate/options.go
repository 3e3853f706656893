package evaluate

import (
	"cmp"
	"errors"
	"fmt"

	"tidings/core/econ"
	"tidings/core/factor"
	"tidings/core/market"
)

// Options say how factors are tested. A zero field takes its default.
type Options struct {
	Horizon   int      `json:"horizon,omitempty" doc:"Trading days of the forward return"`
	Universe  string   `json:"universe,omitempty" doc:"An imported universe, or all"`
	Raw       bool     `json:"raw,omitempty" doc:"No clipping or neutralising"`
	MinStocks int      `json:"min_stocks,omitempty" doc:"The fewest stocks that give a date a result"`
	Layers    int      `json:"layers,omitempty"`
	Cost      *float64 `json:"cost,omitempty" doc:"Share of each purchase and sale"`
	From      string   `json:"from,omitempty" doc:"YYYY-MM-DD"`
	To        string   `json:"to,omitempty" doc:"YYYY-MM-DD"`
}

// The defaults of Options, which follow the first paper.
const (
	DefaultHorizon   = 20
	DefaultMinStocks = 30
	DefaultLayers    = 5
	DefaultCost      = 0.002
	AllStocks        = "all"
)

// Completed checks the options and fills in the defaults.
func (o Options) Completed() (Options, error) {
	o.Horizon, o.Universe = cmp.Or(o.Horizon, DefaultHorizon), cmp.Or(o.Universe, AllStocks)
	o.MinStocks, o.Layers = cmp.Or(o.MinStocks, DefaultMinStocks), cmp.Or(o.Layers, DefaultLayers)
	o.Cost = cmp.Or(o.Cost, new(DefaultCost))
	switch {
	case o.Horizon < 1 || o.Horizon > 1000:
		return o, errors.New("--horizon must be between 1 and 1000 trading days")
	case o.MinStocks < 2:
		return o, errors.New("--min-stocks must be at least 2")
	case o.Layers < 2 || o.Layers > 10:
		return o, errors.New("--layers must be between 2 and 10")
	case !(*o.Cost >= 0 && *o.Cost <= 0.1):
		return o, errors.New("--cost is a share of each trade between 0 and 0.1; write 0.002 for 0.2%")
	}
	_, _, err := o.period()
	return o, err
}

func (o Options) period() (from, to market.Date, err error) {
	from, to = market.Always, market.Never
	if o.From != "" {
		from, err = market.ParseDate(o.From)
	}
	if o.To != "" && err == nil {
		to, err = market.ParseDate(o.To)
	}
	return from, to, err
}

// conventions states how the numbers were made.
func conventions(o Options, u *market.Universe) []string {
	treatment := "Factor values are used as they are."
	if !o.Raw {
		neutralised := "not neutralised (the workspace has neither industries nor market values)"
		switch {
		case u.HasIndustries && u.HasSizes:
			neutralised = "neutralised on industry and log market value"
		case u.HasIndustries:
			neutralised = "neutralised on industry (the prices have no market values)"
		case u.HasSizes:
			neutralised = "neutralised on log market value (the workspace has no industries)"
		}
		treatment = fmt.Sprintf("Each date's values are clipped at the median ± %d MAD, %s, and standardised.", factor.ClipMADs, neutralised)
		if u.Snapshot {
			treatment += " The industries are an undated snapshot, applied to every date."
		}
	}
	st := "ST stocks and stocks"
	if !u.HasST {
		st = "The prices carry no ST flag. Stocks"
	}
	dated := "as of each date"
	if u.UndatedMembers > 0 {
		dated = "whose undated members count on every date"
	}
	return []string{
		"A run's value dated T uses only text available before T's close; an imported factor's dates are taken on trust. Returns start at its execution price.",
		fmt.Sprintf("Universe: %s, %s. %s that do not trade on the execution day are left out; a stock without text is missing, not zero.", o.Universe, dated, st),
		treatment,
		fmt.Sprintf("Rank IC: Spearman correlation with the %d-day forward return, with average ranks, on dates with at least %d stocks. "+
			"IR is mean over sample deviation, not annualised; t is Newey-West, with %d lags for a daily factor.", o.Horizon, o.MinStocks, econ.LagsFor(o.Horizon)),
		fmt.Sprintf("Layers: %d, equal weight, held %d trading days in tranches that take turns (a factor that is not daily trades on its own dates), at %g%% a side; tied stocks share the layers that they span. "+
			"A suspended or delisted holding stays at its last price. Price limits are not applied. "+
			"The benchmark is the equal-weight universe without costs. Annual returns compound over 252 days and need a quarter of data; top minus bottom is hypothetical.",
			o.Layers, o.Horizon, *o.Cost*100),
	}
}
