package service_test

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/service"
	"tidings/core/locale"
	"tidings/core/market"
	"tidings/core/store"
)

func daily(closing string) string {
	return "date,close\n2021-03-04," + closing + "\n2021-03-05," + closing + "\n"
}

// mixedFiles holds three stocks, three indices, and what else a download leaves in a folder.
func mixedFiles() map[string]string {
	return map[string]string{
		"sh/sh.000001.csv": daily("3500"), "sz/sz.000001.csv": daily("20"), "sh/600519.csv": daily("2000"), "sz/399001.csv": daily("14000"),
		"000905.csv": daily("6300"), "000858.csv": daily("280"),
		"sz/000003.csv": "date,close\n", "sz/000005.csv": "", "TRD[DES][csv].txt": "Stkcd [证券代码]", "terms.pdf": "%PDF", "__MACOSX/._600519.csv": "\x00",
	}
}

// saveFiles returns a folder of the files and a zip archive of that folder.
func saveFiles(t *testing.T, files map[string]string) (folder, archive string) {
	t.Helper()
	folder = filepath.Join(t.TempDir(), "daily")
	for name, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	out, err := os.Create(folder + ".zip")
	require.NoError(t, err)
	packer := zip.NewWriter(out)
	require.NoError(t, packer.AddFS(os.DirFS(folder)))
	require.NoError(t, packer.Close())
	require.NoError(t, out.Close())
	return folder, out.Name()
}

func (f intakeFixture) exportedPrices(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "prices.csv")
	_, err := f.service.Export(t.Context(), "prices", "", path)
	require.NoError(t, err)
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func notesOf(report store.ImportReport) (notes string) {
	for _, file := range report.Files {
		notes += strings.Join(file.Notes, "\n") + "\n"
	}
	return notes
}

func TestAFolderOrArchiveThatMixesStocksAndIndicesKeepsThemApart(t *testing.T) {
	folder, archive := saveFiles(t, mixedFiles())
	for _, path := range []string{folder, archive} {
		named, guessed := newIntake(t), newIntake(t)
		for _, kind := range []string{"prices", "index"} {
			request := service.FileImport{Kind: kind, Sources: []service.Source{{Name: path}}}
			preview, err := named.Preview(t.Context(), request)
			require.NoError(t, err)
			assert.Empty(t, preview.Problem)
			report, err := named.Import(t.Context(), request)
			require.NoError(t, err)
			assert.Equal(t, [2]int{6, 0}, [2]int{report.Rows, report.Rejected})
			assert.Equal(t, path, report.Files[0].File)
			assert.Contains(t, notesOf(report), "2 more files were read in the same way")
			assert.Contains(t, notesOf(report), "files left out of "+path+": 7")
			assert.Empty(t, locale.Missing(report))
		}
		done, err := guessed.service.ImportGuessed(t.Context(), service.ImportRequest{Files: []string{path}})
		require.NoError(t, err)
		assert.Equal(t, [3]int{2, 12, 0}, [3]int{len(done.Imports), done.Rows, done.Rejected})
		for _, f := range []intakeFixture{named, guessed} {
			overview, err := f.service.Overview(t.Context())
			require.NoError(t, err)
			assert.Equal(t, []string{"000001.SH", "000905.SH", "399001.SZ"}, overview.Indices)
			assert.Equal(t, 3, overview.Prices.Stocks)
			assert.Contains(t, f.exportedPrices(t), "2021-03-04,000001.SZ,20")
		}
	}
}

func TestOneUnreadableFileStopsItsFolderAndIsNamed(t *testing.T) {
	_, archive := saveFiles(t, map[string]string{"600000.csv": daily("10"), "600519.csv": "date,px\n2021-03-04,1\n"})
	f := newIntake(t)
	_, err := f.service.Import(t.Context(), service.ImportRequest{Kind: "prices", Files: []string{archive}})
	require.ErrorContains(t, err, filepath.Join("daily.zip", "600519.csv")+": there is no close column")
	overview, err := f.service.Overview(t.Context())
	require.NoError(t, err)
	assert.Nil(t, overview.Prices)
}

func TestGuessingJoinsAFoldersTextsAndKeepsUniversesApart(t *testing.T) {
	const members = "ticker,from,until\n600519,2021-03-04,\n"
	folder, _ := saveFiles(t, map[string]string{
		"600000.jsonl": `{"time":"2021-03-04 10:00","title":"one"}`, "600519.jsonl": `{"time":"2021-03-04 10:00","title":"two"}`,
		"large.csv": members, "small.csv": members,
	})
	done, err := newIntake(t).service.ImportGuessed(t.Context(), service.ImportRequest{Files: []string{folder}})
	require.NoError(t, err)
	var made []string
	for _, report := range done.Imports {
		made = append(made, report.Kind+" "+report.Name)
	}
	assert.Equal(t, []string{"members large", "members small", "texts daily"}, made)
	assert.Equal(t, 4, done.Rows)
}

func TestFilesThatAreParsedAtOnceKeepTheirOwnRowsAndLines(t *testing.T) {
	const stocks, days = 12, 1500
	files, rows := map[string]string{}, make([]string, days)
	for stock := range stocks {
		var content strings.Builder
		content.WriteString("date,close,adj_factor\n")
		for day := range days {
			date := market.Date(15000 + day)
			if day == 100*stock {
				fmt.Fprintf(&content, "%s,damaged,1\n", date)
				continue
			}
			fmt.Fprintf(&content, "%s,%d,1\n", date, day+stock+1)
			rows[day] += fmt.Sprintf("%s,6000%02d.SH,%d,1\n", date, stock, day+stock+1)
		}
		files[fmt.Sprintf("6000%02d.csv", stock)] = content.String()
	}
	_, archive := saveFiles(t, files)
	f := newIntake(t)
	report, err := f.service.Import(t.Context(), service.ImportRequest{Kind: "prices", Files: []string{archive}})
	require.NoError(t, err)
	require.Len(t, report.Rejections, stocks)
	for stock, rejection := range report.Rejections {
		assert.Equal(t, fmt.Sprintf("6000%02d.csv %d", stock, 100*stock+2), fmt.Sprint(filepath.Base(rejection.File), " ", rejection.Line))
	}
	assert.Equal(t, "date,ticker,close,adj_factor\n"+strings.Join(rows, ""), f.exportedPrices(t))
}
