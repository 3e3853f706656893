package ingest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/ingest"
	"tidings/core/market"
)

func TestBlankMembershipDatesAreOpenEnds(t *testing.T) {
	r := readCSV(t, ingest.Members, china(), "symbol,opt-in,opt-out\n1,,2021-03-05\n2,2021-03-04,\n4,2021-03-04,99991231\n5,2021-03-05,2021-03-04\n")
	assert.Equal(t, []market.Membership{
		{Ticker: "000001.SZ", From: market.Always, Until: march(5)},
		{Ticker: "000002.SZ", From: march(4), Until: market.Never},
		{Ticker: "000004.SZ", From: march(4), Until: market.Never},
	}, r.rows)
	assert.Equal(t, map[int]string{5: "opt-out: the exit on 2021-03-04 is before the entry on 2021-03-05"}, r.causes(t))
}

func TestMembersAreNotSilentlyMadeEndlessOrMerged(t *testing.T) {
	const snapshots = "con_code,trade_date\n1,20210304\n"
	require.ErrorContains(t, readCSV(t, ingest.Members, china(), snapshots).err, "--column from=HEADER")
	assert.Equal(t, march(4), readCSV(t, ingest.Members, chinaWith("from", "trade_date"), snapshots).clean(t)[0].From)

	const mixed = "index_code,con_code\n000300.SH,1\n000905.SH,2\n"
	require.ErrorContains(t, readCSV(t, ingest.Members, china(), mixed).err, "mixes the members of 000300.SH and 000905.SH")
	assert.Len(t, readCSV(t, ingest.Members, chinaWith("universe", ""), mixed).clean(t), 2)
}

func TestSecuritiesWithoutADateAreASnapshot(t *testing.T) {
	assert.Equal(t, []market.Security{
		{Ticker: "000001.SZ", Name: "平安银行", Industry: "银行", AsOf: market.Always, Listed: march(1), Delisted: market.Never},
		{Ticker: "000002.SZ", AsOf: march(4), Listed: market.Always, Delisted: march(5)},
	}, readCSV(t, ingest.Securities, china(), "ticker,name,industry,as_of,listed,delisted\n1,平安银行,银行,,20210301,\n2,,--,20210304,,20210305\n").clean(t))
}

func TestACalendarMayListClosedDays(t *testing.T) {
	r := readCSV(t, ingest.Calendar, china(), "cal_date,is_open,pretrade_date\n20210306,0,20210305\n20210305,1,20210304\n20210304,,20210303\n")
	assert.Equal(t, []market.CalendarDay{{Date: march(6)}, {Date: march(5), Open: true}}, r.rows)
	assert.Equal(t, map[int]string{4: "is_open: the value is missing"}, r.causes(t))
	assert.Equal(t, []market.CalendarDay{{Date: march(5), Open: true}}, readCSV(t, ingest.Calendar, china(), "date\n2021-03-05\n").clean(t))
}

func TestAFactorValueMustBeKnownByItsClose(t *testing.T) {
	r := readCSV(t, ingest.Factor, china(), "date,ticker,value\n2021-03-04 15:00,1,0\n2021-03-04 18:00,2,1\n2021-03-05,1,NaN\n")
	assert.Equal(t, []market.FactorValue{{Date: march(4), Ticker: "000001.SZ"}}, r.rows)
	assert.Contains(t, r.causes(t)[3], "after the close")
	assert.Equal(t, "value: the value is missing", r.causes(t)[4])
}
