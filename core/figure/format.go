package figure

import (
	"fmt"
	"strings"

	"tidings/core/econ"
	"tidings/core/market"
)

// Missing stands in a table for a figure that could not be computed.
const Missing = "–"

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
