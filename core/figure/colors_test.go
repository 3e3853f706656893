package figure

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAFactorKeepsItsColourUnlessANeighbourHasIt(t *testing.T) {
	var all []string
	for i := range 30 {
		all = append(all, fmt.Sprint("f", i))
	}
	assert.Equal(t, Palette{"f3": FactorColor(3), "f25": FactorColor(5)}, NewPalette(all, []string{"f25", "f3"}))
	crowded := NewPalette(all, slices.Concat(all[:10], all[20:29], []string{"a seed"}))
	assert.Equal(t, FactorColor(3), crowded["f3"])
	assert.Len(t, slices.Compact(slices.Sorted(maps.Values(crowded))), FactorColors)
	assert.Len(t, NewPalette(all, all), len(all))
}

func TestMirroringReversesTheLayersAndSparesTheFactors(t *testing.T) {
	assert.Equal(t, []string{FallingColor, RisingColor}, []string{Mirrored(RisingColor), Mirrored(FallingColor)})
	for layers := 2; layers <= 10; layers++ {
		for layer := range layers {
			assert.Equal(t, layerColor(layers-1-layer, layers), Mirrored(layerColor(layer, layers)))
		}
	}
	for i := range FactorColors {
		assert.Equal(t, FactorColor(i), Mirrored(FactorColor(i)))
	}
}
