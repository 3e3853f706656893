package market

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzACanonicalTickerStaysAndIsOfOneKind(f *testing.F) {
	for _, seed := range []string{"600519", "1", "sh.000001", "2699.0", `="000001"`, "SH#999999", "801010.SI", "cu.shfe", "BRK.A", "$aapl", "^GSPC", "AAPL US Equity"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, read := range []func(string) (string, error){China.Ticker, China.IndexTicker, US.Ticker, US.IndexTicker} {
			if ticker, err := read(text); err == nil {
				again, err := read(ticker)
				require.NoError(t, err)
				require.Equal(t, ticker, again)
			}
		}
		if index, err := China.IndexTicker(text); err == nil && !isFund(index) {
			_, err := China.Ticker(index)
			require.Error(t, err, "%s is both an index and a stock", index)
		}
	})
}

func FuzzRulesAreCheckedOrRefused(f *testing.F) {
	f.Add(builtInRules)
	f.Add("[[board]]\nname = 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		if rules, err := parseRules(text); err == nil {
			require.NotEmpty(t, rules.Boards)
		}
	})
}
