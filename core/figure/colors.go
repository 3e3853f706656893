package figure

import (
	"fmt"
	"slices"
	"strconv"
)

// The colours of a rise and of a fall, as in China. A reader who wants green for up has them Mirrored.
const (
	RisingColor  = "#c62f2f"
	FallingColor = "#1a8a5a"
)

const benchmarkColor, faintColor = "#222222", "#9aa3ad"

// FactorColors is how many colours there are for factors.
const FactorColors = 20

// FactorColor returns the i-th colour for factors and other peers. The first
// eight stay distinct under the common kinds of colour blindness.
func FactorColor(i int) string {
	return [FactorColors]string{
		"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6a3d9a", "#4d4d4d", "#8c564b", "#9aa81e",
		"#e7298a", "#17a8b8", "#1b3a8c", "#a6761d", "#a78bda", "#8b1a4a", "#5f8f7b", "#f08a7a", "#3d6b14", "#7c8ca8",
	}[i%FactorColors]
}

// Palette gives each factor of a sheet its colour.
type Palette map[string]string

// NewPalette colours the factors shown by their places among all of a workspace's, so that each keeps
// its colour from sheet to sheet. One that would share its colour with an earlier one takes a free one.
func NewPalette(all, shown []string) Palette {
	palette, taken := Palette{}, map[int]bool{}
	var displaced []string
	for place, name := range all {
		if slices.Contains(shown, name) && !taken[place%FactorColors] {
			palette[name], taken[place%FactorColors] = FactorColor(place), true
		}
	}
	for _, name := range shown {
		if palette[name] == "" {
			displaced = append(displaced, name)
		}
	}
	place := len(all)
	for _, name := range displaced {
		for len(taken) < FactorColors && taken[place%FactorColors] {
			place++
		}
		palette[name], taken[place%FactorColors] = FactorColor(place), true
		place++
	}
	return palette
}

// layerColor runs from the falling colour for the lowest layer through grey to the rising one for the highest.
func layerColor(layer, layers int) string {
	const middle = 176
	share, end := float64(2*layer-(layers-1))/float64(layers-1), RisingColor
	if share < 0 {
		share, end = -share, FallingColor
	}
	color := "#"
	for at := 1; at < len(end); at += 2 {
		channel, _ := strconv.ParseUint(end[at:at+2], 16, 8) // of a constant
		color += fmt.Sprintf("%02x", int(middle+share*(float64(channel)-middle)))
	}
	return color
}

// Mirrored returns the falling counterpart of a rising shade, and the other way round. Other colours stay.
func Mirrored(color string) string {
	const mostLayers = 10
	for layers := 2; layers <= mostLayers; layers++ {
		for layer := range layers {
			if layerColor(layer, layers) == color {
				return layerColor(layers-1-layer, layers)
			}
		}
	}
	return color
}
