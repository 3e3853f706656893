package cli

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/market"
)

// sampleFlags binds the flags that choose the stocks and dates.
func sampleFlags(flags *pflag.FlagSet, o *evaluate.Options) {
	flags.StringVar(&o.Universe, "universe", market.AllStocks, "the `name` of imported members, or several joined by +")
	o.NewDays = flags.Int("new-days", evaluate.DefaultNewDays, "calendar days for which a newly listed stock is left out")
	flags.StringVar(&o.From, "from", "", "the first `date` to test")
	flags.StringVar(&o.To, "to", "", "the last `date` to test")
}

// testFlags binds the flags that every test of a treated factor has.
func testFlags(command *cobra.Command, o *evaluate.Options) {
	flags := command.Flags()
	sampleFlags(flags, o)
	flags.IntVar(&o.Horizon, "horizon", 0, fmt.Sprintf("trading days of the forward return, and of a layer's holdings if it rebalances daily (default %d, or until the next rebalancing)", evaluate.DefaultHorizon))
	flags.StringVar(&o.Rebalance, "rebalance", evaluate.Daily, "daily, weekly or monthly")
	flags.BoolVar(&o.Raw, "raw", false, "no clipping, neutralising or standardising")
	flags.StringVar(&o.Neutralise, "neutralise", "", "both, industry, size or none (default both)")
	flags.StringArrayVar(&o.Against, "against", nil, "orthogonalise against this `factor`, or against all the built-in controls; may be repeated")
	flags.IntVar(&o.MinStocks, "min-stocks", evaluate.DefaultMinStocks, "the fewest stocks that give a date a result")
	flags.IntVar(&o.Trading.Layers, "layers", 0, "the number of layers, 2 to 10 (default 5)")
	refuseZero(command, "horizon", "min-stocks", "layers", "top", "drop", "capital")
}

// portfolioFlags binds the flags that say how portfolios trade.
func portfolioFlags(flags *pflag.FlagSet, t *backtest.Options) {
	flags.StringVar(&t.Weights, "weights", "", "equal or value (default equal)")
	flags.Var(rate{&t.Commission}, "commission", "the broker's share of each purchase and sale (default 0.0003)")
	flags.Var(rate{&t.StampDuty}, "stamp-duty", "the tax on each sale (default: by date, from the rules)")
	flags.Var(rate{&t.Slippage}, "slippage", "the share of each purchase and sale lost to a worse price (default 0.001)")
	flags.Var(rate{&t.Cost}, "cost", "one all-in share of each purchase and sale, in place of those three")
	flags.BoolVar(&t.NoLimits, "no-limits", false, "buy at limit-up and sell at limit-down")
}

// rate is a flag whose absence differs from 0.
type rate struct{ value **float64 }

func (r rate) Type() string { return "share" }

func (r rate) String() string {
	if *r.value == nil {
		return ""
	}
	return fmt.Sprint(**r.value)
}

func (r rate) Set(text string) error {
	value, err := strconv.ParseFloat(text, 64)
	if *r.value = &value; err != nil {
		return errors.New("write a share, such as 0.002 for 0.2%")
	}
	return nil
}
