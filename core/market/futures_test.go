package market_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/market"
)

func TestFuturesTickersNeedAChineseFuturesExchange(t *testing.T) {
	for written, want := range map[string]string{"cu.shfe": "CU.SHF", "CU2405.SHF": "CU2405.SHF", "M9999.XDCE": "M9999.DCE", "SR.ZCE": "SR.CZC", "CU": "", "CU.LME": ""} {
		got, err := market.China.Ticker(written)
		assert.Equal(t, want, got)
		assert.Equal(t, want != "", err == nil, written)
		assert.Equal(t, want != "", market.IsFutures(got), written)
	}
}
