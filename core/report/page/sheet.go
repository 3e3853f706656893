package page

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"tidings/core/report/graph"
	"tidings/core/report/outline"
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
	// threeToAPage lowers the usual plot until a page holds three.
	threeToAPage vg.Length = -20
)

// Page is a block that fills a surface of its own.
type Page struct {
	typeset.Block
	Width vg.Length
}

// Paint draws the page on a canvas of its size.
func (p Page) Paint(c vg.Canvas) { p.Draw(c, vg.Point{Y: p.Height}) }

// Report lays a report out on numbered A4 pages.
func Report(r outline.Report) ([]Page, error) {
	pieces := slices.Concat(masthead(r), section(r.KeyPoints, sentences(r.Abstract, bullet)), warnings(r))
	found := map[string]int{}
	if r.IsLong() {
		pieces = append(pieces, section(r.Contents, contents(r.Exhibits(), found))...)
	}
	for _, s := range r.Sections {
		content := sentences(s.Sentences, ordinal)
		for _, e := range s.Exhibits {
			laid, err := exhibit(r, e)
			if err != nil {
				return nil, err
			}
			laid[0].placed = func(page int) { found[e.Label] = page }
			content = append(content, laid...)
		}
		pieces = append(pieces, section(s.Number+s.Name, content)...)
	}
	bodies := paginate(pieces, bodyHeight)

	pages := make([]Page, len(bodies))
	for i, body := range bodies {
		pages[i] = Page{Width: paperWidth, Block: typeset.Overlay(
			typeset.Gap(paperHeight),
			typeset.Stack(typeset.Gap(topMargin-26), header(r, i+1)),
			typeset.Stack(typeset.Gap(topMargin), body),
			typeset.Stack(typeset.Gap(topMargin+bodyHeight+10), footer(r, i+1, len(bodies))),
		).Indent(sideMargin)}
	}
	return pages, nil
}

func exhibit(r outline.Report, e outline.Exhibit) ([]piece, error) {
	if e.Table != nil {
		return table(r, e), nil
	}
	blocks, err := chartBlocks(e, r.Source, graph.Frame{Width: TextWidth, Stretch: threeToAPage, Synthetic: r.Synthetic})
	return together(exhibitSpace, blocks...), err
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

func bullet(int) string { return "▪" }

func ordinal(i int) string { return fmt.Sprintf("%d.", i+1) }

// sentences sets a list, each item beside its mark.
func sentences(list []string, mark func(int) string) []piece {
	style := typeset.Style{Size: bodySize, Color: typeset.Ink}
	indent := style.Width(mark(len(list))) + 5
	var pieces []piece
	for i, sentence := range list {
		label := style.Label(mark(i))
		lines := style.Lines(sentence, TextWidth-indent)
		for j, line := range lines {
			lines[j], label = typeset.Overlay(label, line.Indent(indent)), typeset.Block{}
		}
		pieces = append(pieces, together(3, lines...)...)
	}
	return pieces
}

// header marks generated data on every page, and otherwise repeats the title block after the first.
func header(r outline.Report, number int) typeset.Block {
	if r.Synthetic {
		style := typeset.Style{Size: bodySize, Color: typeset.Paper, Align: typeset.Center}
		mark := style.Paragraph(graph.SyntheticMark, TextWidth)
		return typeset.Stack(typeset.Gap(1), mark, typeset.Gap(1)).On(typeset.Alert, TextWidth)
	}
	if number == 1 {
		return typeset.Block{}
	}
	return typeset.Stack(marginLine(r.Series, r.Date), typeset.Gap(3), typeset.Box(TextWidth, 0.4, typeset.Hairline))
}

func footer(r outline.Report, number, pages int) typeset.Block {
	return typeset.Stack(typeset.Box(TextWidth, 0.4, typeset.Hairline), typeset.Gap(3), marginLine("Tidings · "+r.Title, fmt.Sprintf(r.PageOf, number, pages)))
}

func marginLine(start, end string) typeset.Block {
	left := typeset.Style{Size: smallSize, Color: typeset.Muted}
	right := typeset.Style{Size: smallSize, Color: typeset.Muted, Align: typeset.Right}
	return typeset.Overlay(left.Label(left.Shorten(start, TextWidth-right.Width(end)-20)), right.Paragraph(end, TextWidth))
}
