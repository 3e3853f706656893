package graph

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"pgregory.net/rapid"

	"tidings/core/figure"
)

func TestEveryMarkerAndHatchingDiffersInOneInk(t *testing.T) {
	markers, hatchings := map[string]bool{}, map[string]bool{}
	for pattern := range patterns {
		marker, bar := vgimg.New(12, 12), vgimg.New(12, 12)
		pen{pattern: pattern}.mark(marker, vg.Point{X: 6, Y: 6}, markerRadius)
		pen{pattern: pattern}.fill(bar, vg.Rectangle{Max: vg.Point{X: 12, Y: 12}})
		markers[fmt.Sprint(marker.Image())], hatchings[fmt.Sprint(bar.Image())] = true, true
	}
	assert.Len(t, markers, 20)
	assert.Len(t, hatchings, 20)
}

func TestAFactorKeepsItsPatternInAnyCompanyAndSharesItWithNone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		colors := rapid.SampledFrom([]string{figure.FactorColor(0), figure.FactorColor(1), figure.FactorColor(7), "#222222", "#123456", ""})
		var company []figure.Series
		for _, color := range rapid.SliceOfN(colors, 0, 19).Draw(t, "colors") {
			company = append(company, figure.Series{Color: color})
		}
		factor := figure.Series{Color: figure.FactorColor(2)}
		all, seen := pens(append(company, factor)), map[int]bool{}
		assert.Equal(t, pens([]figure.Series{factor})[0].pattern, all[len(company)].pattern)
		for _, p := range all {
			seen[p.pattern] = true
		}
		assert.Len(t, seen, len(all))
	})
}
