package corpus

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Known says when imported labels became known.
type Known struct {
	// Stated is false when the user did not say. Such labels may have been made
	// from later returns, so they only train, and only DefaultDelay days on.
	Stated bool
	Days   int // after publication
}

// DefaultDelay is how many days after publication an unstated label counts as known.
const DefaultDelay = 30

// ParseKnown reads "", "at-publication" or "after:DAYS".
func ParseKnown(text string) (Known, error) {
	switch text {
	case "":
		return Known{Days: DefaultDelay}, nil
	case "at-publication":
		return Known{Stated: true}, nil
	}
	if number, ok := strings.CutPrefix(text, "after:"); ok {
		if days, err := strconv.ParseUint(number, 10, 15); err == nil {
			return Known{Stated: true, Days: int(days)}, nil
		}
	}
	return Known{}, fmt.Errorf("--label-known %q is not understood; use at-publication or after:DAYS", text)
}

// String says when the labels count as known, and on whose word.
func (k Known) String() string {
	switch {
	case !k.Stated:
		return fmt.Sprintf("assumed known %d days after publication", k.Days)
	case k.Days == 0:
		return "stated to be known at publication"
	}
	return fmt.Sprintf("stated to be known %d days after publication", k.Days)
}

// Label is a text's label and its meaning.
type Label struct {
	Text     string  // as written
	Polarity float64 // from -1, the most negative, to +1
	Known    Known
}

// KnownAt returns when the label of a text could first have been used.
func (l Label) KnownAt(t Text) time.Time {
	if known := t.Published.AddDate(0, 0, l.Known.Days); known.After(t.AvailableAt()) {
		return known
	}
	return t.AvailableAt()
}

// Scale gives labels their polarity. A corpus's first labelled import fixes
// it, so that later text cannot change what an earlier label means.
type Scale struct {
	// Order lists the labels from most negative to most positive, if the user gave it.
	Order []string `json:"order,omitempty"`
	// Low and High are the ends of numeric labels.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// InferScale reads a scale from the labels seen. Numbers with a negative among
// them centre on zero; 0 and 1 are negative and positive; other numbers run
// from their lowest to their highest.
func InferScale(labels []string) (Scale, error) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, label := range labels {
		if v, ok := number(label); ok {
			low, high = min(low, v), max(high, v)
		}
	}
	switch {
	case low > high:
		return Scale{Low: -1, High: 1}, nil
	case low < 0:
		return Scale{Low: min(low, -high), High: max(high, -low)}, nil
	case high <= 1:
		return Scale{Low: 0, High: 1}, nil
	case low == high:
		return Scale{}, fmt.Errorf("every label is %g, which could mean anything; list all labels with --labels, most negative first", low)
	default:
		return Scale{Low: low, High: high}, nil
	}
}

// Polarity places a label on the scale.
func (s Scale) Polarity(label string) (float64, error) {
	if s.Order != nil {
		if i := slices.IndexFunc(s.Order, func(o string) bool { return strings.EqualFold(o, label) }); i >= 0 {
			return 2*float64(i)/float64(len(s.Order)-1) - 1, nil
		}
	} else if polarity, ok := wordPolarity(label); ok {
		return polarity, nil
	} else if v, ok := number(label); ok && v >= s.Low && v <= s.High {
		return 2*(v-s.Low)/(s.High-s.Low) - 1, nil
	}
	return 0, fmt.Errorf("the label %q is not on this corpus's scale (%s); on a corpus's first import, --labels lists its labels, most negative first", label, s)
}

// String describes the scale.
func (s Scale) String() string {
	if s.Order != nil {
		return "from negative to positive: " + strings.Join(s.Order, ", ")
	}
	return fmt.Sprintf("%g is the most negative and %g the most positive", s.Low, s.High)
}

// Readings lists labels with their polarities, or only counts them if they are many.
func Readings(polarities map[string]float64) string {
	const mostListed = 7
	if len(polarities) > mostListed {
		return fmt.Sprintf("%d values, placed between -1 and +1", len(polarities))
	}
	var readings []string
	for _, label := range slices.Sorted(maps.Keys(polarities)) {
		readings = append(readings, fmt.Sprintf("%q as %.2g", label, polarities[label]))
	}
	return strings.Join(readings, ", ")
}

// IsNumber reports whether a label is a finite number.
func IsNumber(label string) bool {
	_, ok := number(label)
	return ok
}

func number(label string) (float64, bool) {
	v, err := strconv.ParseFloat(label, 64)
	const largest = 1e300 // so that the span of a scale is finite
	return v, err == nil && math.Abs(v) < largest
}

func wordPolarity(label string) (float64, bool) {
	switch strings.ToLower(label) {
	case "positive", "pos", "bullish", "good", "up", "正面", "正", "正向", "积极", "利好", "利多", "看涨", "看多":
		return 1, true
	case "neutral", "neu", "中性", "中立", "中":
		return 0, true
	case "negative", "neg", "bearish", "bad", "down", "负面", "负", "负向", "消极", "利空", "看跌", "看空":
		return -1, true
	}
	return 0, false
}
