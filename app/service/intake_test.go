package service_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/host"
	"tidings/core/locale"
)

type intakeFixture struct {
	*service.Intake
	service *service.Service
	dir     string
}

func newIntake(t *testing.T) intakeFixture {
	t.Helper()
	dir := t.TempDir()
	s, err := service.Open(t.Context(), dir, host.Host{})
	require.NoError(t, err)
	t.Cleanup(func() {
		assert.NoError(t, s.IndexTexts(context.Background())) // so that none is left for the background
		assert.NoError(t, s.Close())
	})
	return intakeFixture{s.NewIntake(), s, dir}
}

// send uploads a file in two parts.
func (f intakeFixture) send(t *testing.T, kind, name, content string) service.FileImport {
	t.Helper()
	source, err := f.Upload(service.Source{Name: name}, 0, []byte(content[:5]))
	require.NoError(t, err)
	_, err = f.Upload(source, 5, []byte(content[5:]))
	require.NoError(t, err)
	return service.FileImport{Kind: kind, Sources: []service.Source{source}}
}

func (f intakeFixture) put(t *testing.T, kind, name, content string) {
	t.Helper()
	_, err := f.Import(t.Context(), f.send(t, kind, name, content))
	require.NoError(t, err)
}

func (f intakeFixture) copies() []string {
	found, _ := filepath.Glob(filepath.Join(f.dir, "cache", "uploads", "*", "*"))
	return found
}

func TestAnUploadStaysInItsFolder(t *testing.T) {
	f := newIntake(t)
	for _, name := range []string{"", ".", "..", "../a.csv", "b/a.csv", `..\a.csv`, filepath.Join(f.dir, "a.csv")} {
		_, err := f.Upload(service.Source{Name: name}, 0, []byte("x"))
		assert.ErrorContains(t, err, "not a plain file name", name)
	}
	outside := service.Source{Upload: "../..", Name: "tidings.db"}
	_, err := f.Upload(outside, 0, []byte("x"))
	assert.ErrorContains(t, err, "there is no upload")
	require.NoError(t, f.Discard([]service.Source{outside, {Name: filepath.Join(f.dir, "tidings.db")}}))
	assert.FileExists(t, filepath.Join(f.dir, "tidings.db"))
	assert.Empty(t, f.copies())
}

func TestACopyIsKeptOnlyWhileItMayStillBeImported(t *testing.T) {
	f := newIntake(t)
	request := f.send(t, "prices", "行情.csv", "date,ticker,end\n2024-01-02,1,9\n")
	_, err := f.Import(t.Context(), request)
	require.ErrorContains(t, err, "no close column")
	assert.True(t, strings.HasPrefix(err.Error(), "行情.csv: "), err)
	request.Columns = map[string]string{"close": "end"}
	_, err = f.Import(t.Context(), request)
	require.NoError(t, err)
	assert.Empty(t, f.copies())

	_, err = f.Upload(f.send(t, "", "holed.csv", "date,close").Sources[0], 99, []byte("x"))
	assert.ErrorContains(t, err, "a part of it was lost")
	f.send(t, "", "abandoned.csv", "date,close")
	require.NoError(t, os.Chtimes(filepath.Dir(f.copies()[0]), time.Time{}, time.Now().Add(-25*time.Hour)))
	f.send(t, "", "recent.csv", "date,close")
	f.service.NewIntake()
	require.Len(t, f.copies(), 1)
	assert.Equal(t, "recent.csv", filepath.Base(f.copies()[0]))
}

func TestADroppedFileIsReadInPlaceAndKept(t *testing.T) {
	f, path := newIntake(t), filepath.Join(t.TempDir(), "prices.csv")
	require.NoError(t, os.WriteFile(path, []byte("date,ticker,close\n2024-01-02,1,9\n"), 0o600))
	report, err := f.Import(t.Context(), service.FileImport{Kind: "prices", Sources: []service.Source{{Name: path}}})
	require.NoError(t, err)
	assert.Equal(t, 1, report.Rows)
	assert.FileExists(t, path)
}

func TestEveryRejectedRowCanBeExportedEvenIfNothingWasAdded(t *testing.T) {
	f := newIntake(t)
	for _, added := range []int{1, 0} {
		report, err := f.Import(t.Context(), f.send(t, "prices", "a.csv", "date,ticker,close\n2024-01-02,1,9\n"+strings.Repeat("2024-01-03,1,\n", 300)))
		require.NoError(t, err)
		assert.Equal(t, [3]int{added, 300, 200}, [3]int{report.Rows, report.Rejected, len(report.Rejections)})
		sheet, err := f.Rejections(t.Context(), report.ID)
		require.NoError(t, err)
		require.Len(t, sheet.Summary[0].Rows, 300)
		assert.Equal(t, []string{"a.csv", "302", "close"}, sheet.Summary[0].Rows[299][:3])
		assert.Empty(t, locale.Missing(sheet))
	}
}

func TestSearchDatesAreTheMarketsAndAStockMayBeNamed(t *testing.T) {
	f := newIntake(t)
	f.put(t, "securities", "names.csv", "ticker,name\n600519,贵州茅台\n")
	f.put(t, "texts", "news.csv", "time,ticker,title\n2024-01-01 23:59,600519,a\n2024-01-01T16:01:00Z,600519,b\n2024-01-02,600519,c\n2024-01-02,1,d\n2024-01-03 00:01,600519,e\n")
	result, err := f.service.Search(t.Context(), service.SearchRequest{Stock: "贵州茅台", From: "2024-01-02", To: "2024-01-02"})
	require.NoError(t, err)
	var found []string
	for _, text := range result.Texts {
		found = append(found, fmt.Sprint(text.Title[0].Text, " ", text.Date, " ", text.Time))
	}
	assert.Equal(t, []string{"c 2024-01-02 ", "b 2024-01-02 00:01"}, found)
}

func TestALockHidesItsFaultsAndLabels(t *testing.T) {
	f := newIntake(t)
	f.put(t, "prices", "a.csv", "date,ticker,close\n2024-01-02,1,20\n2024-01-03,1,20.1\n2024-01-04,1,10\n")
	f.put(t, "texts", "news.csv", "time,ticker,title,label\n2024-01-03,1,a,1\n2024-01-04,2,b,0\n")
	open, err := f.service.Health(t.Context(), service.HealthRequest{})
	require.NoError(t, err)
	require.Len(t, open.Sheet.Summary, 3)
	assert.Equal(t, []figure.Link{{Date: "2024-01-04", Ticker: "000001.SZ"}}, open.Sheet.Summary[1].Links)

	_, err = f.service.Lock(t.Context(), "2024-01-04")
	require.NoError(t, err)
	locked, err := f.service.Health(t.Context(), service.HealthRequest{})
	require.NoError(t, err)
	assert.Len(t, locked.Sheet.Summary, 2, "the checks and the corpora")
	assert.Equal(t, []string{"2024-01-02", "2024-01-03"}, locked.Sheet.Charts[0].X)
	assert.Empty(t, locale.Missing([]figure.Sheet{open.Sheet, locked.Sheet}, "news"))
	result, err := f.service.Search(t.Context(), service.SearchRequest{})
	require.NoError(t, err)
	assert.Equal(t, []string{"", "1"}, []string{result.Texts[0].Label, result.Texts[1].Label})
}
