package market_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/market"
)

func assertSpellings(t *testing.T, parse func(string) (string, error), spellings map[string][]string) {
	t.Helper()
	for want, texts := range spellings {
		for _, text := range append(texts, want) {
			got, err := parse(text)
			assert.NoError(t, err, text)
			assert.Equal(t, want, got, text)
		}
	}
}

func assertRefusals(t *testing.T, parse func(string) (string, error), causes map[string]string) {
	t.Helper()
	for text, cause := range causes {
		_, err := parse(text)
		assert.ErrorContains(t, err, cause, text)
	}
}

func TestVendorsSpellingsGiveOneChineseTicker(t *testing.T) {
	assertSpellings(t, market.China.Ticker, map[string][]string{
		"600519.SH": {"600519", "sh600519", "SH#600519", "600519.XSHG", "600519.SS", "SHSE.600519", "600519 CH Equity", " ６００５１９ "},
		"000001.SZ": {"1", "1.0", "SZ000001", "sz.000001", "000001.XSHE", `="000001"`, "'000001"},
		"002699.SZ": {"2699"},
		"300750.SZ": {"300750"},
		"688981.SH": {"688981"},
		"900901.SH": {"900901"},
		"430047.BJ": {"430047", "bj430047"},
		"920000.BJ": {"920000"},
		"510300.SH": {"510300"},
	})
}

func TestVendorsSpellingsGiveOneUSTicker(t *testing.T) {
	assertSpellings(t, market.US.Ticker, map[string][]string{
		"AAPL":  {"aapl", "$AAPL", "AAPL.O", "AAPL US Equity", "NASDAQ:AAPL", "aapl.us"},
		"BRK-A": {"BRK.A", "brk/a", "$BRK-A"},
		"O":     {"$O"},
	})
}

func TestAnIndexIsNeverTakenForTheStockWithItsDigits(t *testing.T) {
	assertSpellings(t, market.China.IndexTicker, map[string][]string{
		"000001.SH": {"000001", "sh000001"},
		"000300.SH": {"000300", "300", "000300.XSHG", "000300.CSI"},
		"399006.SZ": {"399006"},
		"881001.WI": nil,
	})
	assertRefusals(t, market.China.Ticker, map[string]string{"000001.SH": "is an index", "399006": "is an index", "881001.WI": "is an index"})
	assertRefusals(t, market.China.IndexTicker, map[string]string{"000001.SZ": "is a stock", "600519": "is a stock"})
	assertSpellings(t, market.US.IndexTicker, map[string][]string{"^GSPC": {"^gspc"}, "SPY": {"spy"}})
}

func TestABadTickerNamesItsCause(t *testing.T) {
	assertRefusals(t, market.China.Ticker, map[string]string{
		"AAPL": "--market us", "600519.SZ": "wrong exchange", "00700": "not a mainland", "0700.HK": "not a mainland",
		"6005190": "not a mainland", "贵州茅台": "not a mainland", "": "not a mainland", "-1": "not a mainland", "1.5": "not a mainland",
	})
	assertRefusals(t, market.US.Ticker, map[string]string{
		"600519": "--market cn", "SZ000001": "--market cn", "Apple Inc": "not a US ticker", "^GSPC": "not a US ticker", "": "not a US ticker",
	})
}
