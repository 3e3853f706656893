package page

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"tidings/core/figure"
	"tidings/core/report/graph"
	"tidings/core/report/outline"
	"tidings/core/report/typeset"
)

// Card lays one chart out with its title, legend, note and source. The plot stretches to give the card
// its height, if that is not 0. The card comes out higher if the height leaves too little room.
func Card(chart figure.Chart, synthetic bool, width, height vg.Length) (Page, error) {
	const margin = 12
	exhibit := outline.Exhibit{Title: chart.Title, Note: chart.Note, Chart: &chart}
	source := outline.Source(chart.Language, chart.Sources, synthetic)
	lay := func(stretch vg.Length) (typeset.Block, error) {
		blocks, err := chartBlocks(exhibit, source, graph.Frame{Width: width - 2*margin, Stretch: stretch, Synthetic: synthetic})
		return typeset.Stack(typeset.Gap(margin), typeset.Stack(blocks...), typeset.Gap(margin)).Indent(margin), err
	}
	card, err := lay(0)
	if err == nil && height > 0 {
		card, err = lay(height - card.Height)
	}
	return Page{Block: typeset.Overlay(card, typeset.Gap(height)), Width: width}, err
}

func chartBlocks(e outline.Exhibit, source string, frame graph.Frame) ([]typeset.Block, error) {
	plot, err := graph.Block(*e.Chart, frame)
	if err != nil {
		return nil, err
	}
	top := typeset.Stack(caption(e.Label, e.Title, frame.Width), typeset.Box(frame.Width, 0.6, typeset.Accent), typeset.Gap(4))
	body := []typeset.Block{plot}
	if e.Chart.Kind == figure.Passage && e.Chart.Empty == "" {
		body = graph.PassageLines(*e.Chart, frame)
	}
	rule := []typeset.Block{typeset.Gap(3), typeset.Box(frame.Width, 0.4, typeset.Hairline)}
	return slices.Concat([]typeset.Block{top}, body, rule, notes(e.Note, source, frame.Width)), nil
}

// caption sets the title of a figure or table beside its number, if it has one.
func caption(number, title string, width vg.Length) typeset.Block {
	titleStyle := typeset.Style{Size: 9.5, Color: typeset.Accent}
	numberStyle := typeset.Style{Size: 9.5, Color: typeset.Accent, Bold: true}
	var indent vg.Length
	if number != "" {
		indent = numberStyle.Width(number) + 7
	}
	line := typeset.Overlay(numberStyle.Label(number), titleStyle.Paragraph(title, width-indent).Indent(indent))
	return typeset.Stack(line, typeset.Gap(2))
}

// notes close a figure or table.
func notes(note, source string, width vg.Length) []typeset.Block {
	style := typeset.Style{Size: 7, Color: typeset.Muted}
	return slices.Concat([]typeset.Block{typeset.Gap(3)}, style.Lines(note, width), style.Lines(source, width))
}
