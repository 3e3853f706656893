//go:build !linux

package market

func adviseHugePages([]float64) {}
