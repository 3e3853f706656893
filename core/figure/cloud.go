package figure

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"tidings/core/report/typeset"
)

// The box in which a cloud's words are placed. Whoever draws it scales it to fit.
const (
	CloudWidth  = 500
	CloudHeight = 200
)

const (
	cloudWords   = 100
	smallestWord = 8
	largestWord  = 34
)

// Word is a word's place in a cloud. The places are final, so the window and the files show the same picture.
type Word struct {
	Text   string  `json:"text"`
	Series int     `json:"series" doc:"Index of the series that gives its colour"`
	Weight float64 `json:"weight"`
	X      float64 `json:"x" doc:"Of its centre, in a box 500 wide"`
	Y      float64 `json:"y" doc:"Of its centre, down a box 200 high"`
	Size   float64 `json:"size"`
	Width  float64 `json:"width"`
}

// weighted is a name with a signed weight.
type weighted struct {
	name   string
	weight float64
}

// heaviest returns at most n of the names that have weight, by falling magnitude.
func heaviest(names []string, weights []float64, n int) []weighted {
	var list []weighted
	for i := range min(len(names), len(weights)) {
		if weights[i] != 0 {
			list = append(list, weighted{names[i], weights[i]})
		}
	}
	slices.SortStableFunc(list, func(a, b weighted) int { return cmp.Compare(math.Abs(b.weight), math.Abs(a.weight)) })
	return list[:min(n, len(list))]
}

// signs returns a series for the positive weights and one for the negative.
func signs() []Series {
	return []Series{{Name: "positive weight", Color: RisingColor}, {Name: "negative weight", Color: FallingColor}}
}

// addSigned adds a name to a chart whose series are signs, and returns the index of the one that takes its weight.
func addSigned(chart *Chart, w weighted) (side int) {
	if w.weight < 0 {
		side = 1
	}
	chart.X = append(chart.X, w.name)
	chart.Series[side].Y, chart.Series[1-side].Y = append(chart.Series[side].Y, new(w.weight)), append(chart.Series[1-side].Y, nil)
	return side
}

// WordCloud lays the heaviest words out from the centre. A word's area grows with its
// weight's magnitude, and its colour shows the sign. One that finds no room is left out.
func WordCloud(names []string, weights []float64) Chart {
	words := heaviest(names, weights, cloudWords)
	chart := Chart{Kind: Cloud, Unit: Number, Series: signs()}
	for _, w := range words {
		size := max(smallestWord, largestWord*math.Sqrt(math.Abs(w.weight/words[0].weight)))
		side := addSigned(&chart, w)
		chart.Words = append(chart.Words, Word{Text: w.name, Series: side, Weight: w.weight, Size: size})
	}
	chart.Words = place(shrunk(chart.Words))
	return chart
}

// shrunk measures the words, and scales all of them down until they would cover only part of the box.
func shrunk(words []Word) []Word {
	const cover = 0.5
	var area float64
	for i, w := range words {
		style := typeset.Style{Size: vg.Length(w.Size)}
		words[i].Text = style.Shorten(w.Text, CloudWidth/2)
		words[i].Width = float64(style.Width(words[i].Text))
		area += words[i].Width * w.Size
	}
	scale := min(1, math.Sqrt(cover*CloudWidth*CloudHeight/area))
	for i := range words {
		words[i].Size, words[i].Width = scale*words[i].Size, scale*words[i].Width
	}
	return words
}

// place moves each word out along a spiral until it is inside the box and clear of the earlier ones.
func place(words []Word) (placed []Word) {
	const step, turns, spacing = 0.1, 70, 2
	for _, w := range words {
		for angle := 0.0; angle < turns*2*math.Pi; angle += step {
			reach := angle / (turns * 2 * math.Pi) / math.Sqrt2 // the last turn passes through the corners
			dx, dy := CloudWidth*reach*math.Cos(angle), CloudHeight*reach*math.Sin(angle)
			w.X, w.Y = CloudWidth/2+dx, CloudHeight/2+dy
			collides := func(o Word) bool {
				return 2*math.Abs(w.X-o.X) < w.Width+o.Width+4*spacing && 2*math.Abs(w.Y-o.Y) < 1.1*(w.Size+o.Size)+spacing
			}
			if 2*math.Abs(dx)+w.Width <= CloudWidth && 2*math.Abs(dy)+1.2*w.Size <= CloudHeight && !slices.ContainsFunc(placed, collides) {
				placed = append(placed, w)
				break
			}
		}
	}
	return placed
}
