package figure

import (
	"fmt"
	"strings"

	"tidings/core/econ"
	"tidings/core/market"
)

// Missing stands in a table for a figure that could not be computed.
const Missing = "–"

// FactorColor returns the colour of the i-th factor of a comparison. The
// palette stays distinct under the common kinds of colour blindness.
func FactorColor(i int) string {
	palette := []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6a3d9a", "#4d4d4d"}
	return palette[i%len(palette)]
}

// The colours of a rise and of a fall, as in China. A reader who wants green for up has them swapped.
const (
	RisingColor  = "#c62f2f"
	FallingColor = "#1a8a5a"
)

const benchmarkColor = "#222222"

// layerColor runs from blue for the lowest layer through grey to red for the highest.
func layerColor(layer, layers int) string {
	middle, end := [3]float64{176, 176, 176}, [3]float64{178, 24, 43}
	share := 2*float64(layer)/float64(layers-1) - 1
	if share < 0 {
		share, end = -share, [3]float64{33, 102, 172}
	}
	color := "#"
	for c := range middle {
		color += fmt.Sprintf("%02x", int(middle[c]+share*(end[c]-middle[c])))
	}
	return color
}

func layerName(layer, layers int) string {
	switch layer {
	case 0:
		return "1 (lowest)"
	case layers - 1:
		return fmt.Sprintf("%d (highest)", layers)
	}
	return fmt.Sprint(layer + 1)
}

// Decimal writes a figure to so many places, or Missing.
func Decimal(v *float64, places int) string {
	if v == nil {
		return Missing
	}
	text := fmt.Sprintf("%.*f", places, *v)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

func percent(v *float64) string {
	if v == nil {
		return Missing
	}
	return Decimal(new(*v*100), 1) + "%"
}

func dateLabels(dates []market.Date) []string {
	labels := make([]string, len(dates))
	for i, date := range dates {
		labels[i] = date.String()
	}
	return labels
}

func points(values []float64) []*float64 {
	y := make([]*float64, len(values))
	for i, v := range values {
		y[i] = econ.Number(v)
	}
	return y
}
