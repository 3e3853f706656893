package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzCilin checks that each word ends up in one group, whatever the thesaurus says.
func FuzzCilin(f *testing.F) {
	f.Add("Aa01A01= 增长 提升 攀升\nAa01A02# 利润 成本\r\nAa01A03= 提升 提拔\nAa01A04=\n")
	path := filepath.Join(f.TempDir(), "cilin.txt")
	f.Fuzz(func(t *testing.T, content string) {
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
		classes, _, err := readCilin(path)
		if err != nil {
			return
		}
		words := []string{"增长", "提升", "利润", "a"}
		grouped := slices.Sorted(slices.Values(slices.Concat(groupByCilin(words, classes)...)))
		require.Subset(t, grouped, words)
		require.Len(t, slices.Compact(slices.Clone(grouped)), len(grouped))
	})
}
