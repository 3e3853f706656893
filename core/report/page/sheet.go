package page

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"tidings/core/figure"
	"tidings/core/report/graph"
	"tidings/core/report/typeset"
)

const (
	// TextWidth is the width of a page between its margins, and of every chart.
	TextWidth = paperWidth - 2*sideMargin

	paperWidth   = 210 * vg.Millimeter
	paperHeight  = 297 * vg.Millimeter
	sideMargin   = 18 * vg.Millimeter
	topMargin    = 20 * vg.Millimeter
	bottomMargin = 18 * vg.Millimeter
	bodyHeight   = paperHeight - topMargin - bottomMargin

	bodySize     vg.Length = 9
	smallSize    vg.Length = 7.5
	exhibitSpace vg.Length = 14
)

// Page is a block that fills a surface of its own.
type Page struct {
	typeset.Block
	Width vg.Length
}

// Paint draws the page on a canvas of its size.
func (p Page) Paint(c vg.Canvas) { p.Draw(c, vg.Point{Y: p.Height}) }

// Sheet lays the whole sheet out on numbered A4 pages.
func Sheet(sheet figure.Sheet) ([]Page, error) {
	var charts []piece
	for i, chart := range sheet.Charts {
		blocks, err := chartBlocks(fmt.Sprintf("Figure %d", i+1), chart, sheet.Synthetic)
		if err != nil {
			return nil, err
		}
		charts = append(charts, together(exhibitSpace, blocks...)...)
	}
	bodies := paginate(slices.Concat(
		masthead(sheet),
		warnings(sheet.Warnings),
		section("Summary", tables(sheet.Summary, 1)),
		section("Charts", charts),
		section("Conventions", conventions(sheet.Conventions)),
		section("Appendix", tables(sheet.Appendix, 1+len(sheet.Summary))),
	), bodyHeight)

	pages := make([]Page, len(bodies))
	for i, body := range bodies {
		pages[i] = Page{Width: paperWidth, Block: typeset.Overlay(
			typeset.Gap(paperHeight),
			typeset.Stack(typeset.Gap(topMargin-26), header(sheet.Synthetic)),
			typeset.Stack(typeset.Gap(topMargin), body),
			typeset.Stack(typeset.Gap(topMargin+bodyHeight+10), footer(sheet.Title, i+1, len(bodies))),
		).Indent(sideMargin)}
	}
	return pages, nil
}

// Card lays one chart out with its title, legend and note, on a page just large enough.
func Card(chart figure.Chart, synthetic bool) (Page, error) {
	const margin = 12
	blocks, err := chartBlocks("", chart, synthetic)
	if err != nil {
		return Page{}, err
	}
	card := typeset.Stack(typeset.Gap(margin), typeset.Stack(blocks...), typeset.Gap(margin))
	return Page{Block: card.Indent(margin), Width: TextWidth + 2*margin}, nil
}

func chartBlocks(number string, chart figure.Chart, synthetic bool) ([]typeset.Block, error) {
	plot, err := graph.Block(chart, synthetic, TextWidth)
	if err != nil {
		return nil, err
	}
	top := typeset.Stack(caption(number, chart.Title), typeset.Box(TextWidth, 0.6, typeset.Accent), typeset.Gap(4))
	body := []typeset.Block{plot}
	if chart.Kind == figure.Passage && chart.Empty == "" {
		body = graph.PassageLines(chart, synthetic, TextWidth)
	}
	return slices.Concat([]typeset.Block{top}, body, note(chart.Note)), nil
}

// caption sets the title of a figure or table beside its number, if it has one.
func caption(number, title string) typeset.Block {
	titleStyle := typeset.Style{Size: 9.5, Color: typeset.Accent}
	numberStyle := typeset.Style{Size: 9.5, Color: typeset.Accent, Bold: true}
	var indent vg.Length
	if number != "" {
		indent = numberStyle.Width(number) + 7
	}
	line := typeset.Overlay(numberStyle.Label(number), titleStyle.Paragraph(title, TextWidth-indent).Indent(indent))
	return typeset.Stack(line, typeset.Gap(2))
}

func note(text string) []typeset.Block {
	if text == "" {
		return nil
	}
	style := typeset.Style{Size: 7, Color: typeset.Muted}
	return append([]typeset.Block{typeset.Gap(3)}, style.Lines(text, TextWidth)...)
}

func masthead(sheet figure.Sheet) []piece {
	return together(0, slices.Concat(
		typeset.Style{Size: 19, Color: typeset.Accent, Bold: true}.Lines(sheet.Title, TextWidth),
		typeset.Style{Size: 10, Color: typeset.Muted}.Lines(sheet.Subtitle, TextWidth),
		[]typeset.Block{typeset.Gap(6), typeset.Box(TextWidth, 1.5, typeset.Accent)},
	)...)
}

func warnings(sentences []string) []piece {
	const padding = 10
	var pieces []piece
	for _, sentence := range sentences {
		lines := typeset.Style{Size: bodySize, Color: typeset.Ink}.Lines(sentence, TextWidth-2*padding)
		space := vg.Length(3)
		if pieces == nil {
			title := typeset.Style{Size: bodySize, Color: typeset.Alert, Bold: true}.Label("Read this first")
			lines, space = slices.Insert(lines, 0, title), 10
		}
		// Long warnings are cut into boxes that each fit a page.
		for part := range slices.Chunk(lines, 20) {
			text := typeset.Stack(typeset.Gap(4), typeset.Stack(part...), typeset.Gap(4))
			box := text.Indent(padding).On(typeset.AlertTint, TextWidth)
			pieces = append(pieces, piece{Block: typeset.Overlay(box, typeset.Box(2.5, box.Height, typeset.Alert)), space: space})
		}
	}
	return pieces
}

// section puts a heading above its content, or returns nothing if there is none.
func section(name string, content []piece) []piece {
	if len(content) == 0 {
		return nil
	}
	content[0].space = 4
	heading := typeset.Style{Size: 12.5, Color: typeset.Accent, Bold: true}.Label(name)
	return slices.Insert(content, 0, piece{Block: heading, space: 16, glued: true})
}

func conventions(sentences []string) []piece {
	const indent = 16
	style := typeset.Style{Size: bodySize, Color: typeset.Ink}
	var pieces []piece
	for i, sentence := range sentences {
		number := style.Label(fmt.Sprintf("%d.", i+1))
		lines := style.Lines(sentence, TextWidth-indent)
		for j, line := range lines {
			lines[j], number = typeset.Overlay(number, line.Indent(indent)), typeset.Block{}
		}
		pieces = append(pieces, together(3, lines...)...)
	}
	return pieces
}

func header(synthetic bool) typeset.Block {
	if !synthetic {
		return typeset.Block{}
	}
	style := typeset.Style{Size: bodySize, Color: typeset.Paper, Align: typeset.Center}
	mark := style.Paragraph(graph.SyntheticMark, TextWidth)
	return typeset.Stack(typeset.Gap(1), mark, typeset.Gap(1)).On(typeset.Alert, TextWidth)
}

func footer(title string, number, pages int) typeset.Block {
	left := typeset.Style{Size: smallSize, Color: typeset.Muted}
	right := typeset.Style{Size: smallSize, Color: typeset.Muted, Align: typeset.Right}
	return typeset.Stack(typeset.Box(TextWidth, 0.4, typeset.Hairline), typeset.Gap(3), typeset.Overlay(
		left.Label(left.Shorten("Tidings · "+title, TextWidth-80)),
		right.Paragraph(fmt.Sprintf("Page %d of %d", number, pages), TextWidth),
	))
}
