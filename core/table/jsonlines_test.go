package table_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/table"
)

func TestJSONLinesBecomeRowsUnderAllTheirKeys(t *testing.T) {
	c := mustLoad(t, save(t, "news.jsonl", "\ufeff"+`{"text":"\u5229好 \n\"NaN\" ","id":1614816000000000001,"label":NaN}`+"\r\n\r\n"+
		`{"text":"cut`+"\r\n"+`{"by":{"name":"Li"},"tickers":["600519",1],"label":-0.5}`+"\r\n[1]\r\n"))
	assert.Equal(t, contents{
		header: []string{"id", "label", "text", "by.name", "tickers"},
		rows:   [][]string{{"1614816000000000001", "", "利好 \n\"NaN\"", "", ""}, {"", "-0.5", "", "Li", "600519,1"}},
		lines:  []int{1, 4}, faults: []int{3, 5},
	}, c)
}

func TestAKnownKeyThatComesLateIsNotDropped(t *testing.T) {
	_, err := load(save(t, "news.jsonl", strings.Repeat(`{"text":"a"}`+"\n", 2500)+`{"text":"b","label":1}`), table.Options{})
	assert.ErrorContains(t, err, `line 2501 has the key "label"`)
}

func TestAHeaderLongerThanABlockIsReadWhole(t *testing.T) {
	const columns = 40_000
	c := mustLoad(t, save(t, "wide.csv", "date"+strings.Repeat(",600519.SH", columns)+"\n2021-03-04"+strings.Repeat(",1", columns)+"\n"))
	assert.Len(t, c.header, columns+1)
	assert.Len(t, c.rows, 1)
}
