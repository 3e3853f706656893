package page

import (
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"tidings/core/report/outline"
	"tidings/core/report/typeset"
)

// masthead is the title block.
func masthead(r outline.Report) []piece {
	const padding = 10
	left := typeset.Style{Size: 10, Color: typeset.Paper, Bold: true}
	right := typeset.Style{Size: bodySize, Color: typeset.Paper, Align: typeset.Right}
	line := typeset.Overlay(left.Label(r.Series), typeset.Stack(typeset.Gap(0.7), right.Paragraph(r.Date, TextWidth-2*padding)))
	band := typeset.Stack(typeset.Gap(5), line.Indent(padding), typeset.Gap(5)).On(typeset.Accent, TextWidth)
	return together(0, slices.Concat(
		[]typeset.Block{band, typeset.Gap(10)},
		typeset.Style{Size: 19, Color: typeset.Accent, Bold: true}.Lines(r.Title, TextWidth),
		typeset.Style{Size: 10, Color: typeset.Muted}.Lines(r.Subtitle, TextWidth),
		[]typeset.Block{typeset.Gap(6), typeset.Box(TextWidth, 1.5, typeset.Accent)},
	)...)
}

// warnings share one tinted box, which a page may end between any two lines.
func warnings(r outline.Report) []piece {
	const padding = 10
	if len(r.Warnings) == 0 {
		return nil
	}
	title := typeset.Style{Size: bodySize, Color: typeset.Alert, Bold: true}.Label(r.Cautions)
	pieces := []piece{{Block: typeset.Stack(typeset.Gap(5), title), space: 12, glued: true}}
	for _, sentence := range r.Warnings {
		lines := typeset.Style{Size: 8.5, Color: typeset.Ink}.Lines(sentence, TextWidth-2*padding)
		pieces = append(pieces, together(0, slices.Insert(lines, 0, typeset.Gap(3))...)...)
	}
	pieces[len(pieces)-1].glued = true
	pieces = append(pieces, piece{Block: typeset.Gap(5)})
	for i, p := range pieces {
		const overlap = 0.5 // or a viewer shows seams between the lines
		height := p.Height + overlap
		pieces[i].Block = typeset.Overlay(typeset.Box(TextWidth, height, typeset.AlertTint), typeset.Box(2.5, height, typeset.Alert), p.Indent(padding))
		pieces[i].Height = p.Height
	}
	return pieces
}

// contents lists the exhibits in two columns. It reads their pages when it is drawn, by which time they are known.
func contents(exhibits []outline.Exhibit, pages map[string]int) []piece {
	const gap, labelWidth, numberWidth = 20, 38, 16
	const width = (TextWidth - gap) / 2
	style := typeset.Style{Size: smallSize, Color: typeset.Ink}
	entry := func(e outline.Exhibit) typeset.Block {
		title := style.Shorten(e.Title, width-labelWidth-numberWidth)
		end := labelWidth + style.Width(title) + 3
		leader := typeset.Stack(typeset.Gap(smallSize+1), typeset.Box(max(0, width-numberWidth-end), 0.4, typeset.Hairline))
		number := typeset.Area(width, style.Leading(), func(c vg.Canvas, r vg.Rectangle) {
			typeset.Style{Size: smallSize, Color: typeset.Ink, Align: typeset.Right}.Label(strconv.Itoa(pages[e.Label])).Draw(c, r.Max)
		})
		return typeset.Overlay(style.Label(e.Label), style.Label(title).Indent(labelWidth), leader.Indent(end), number)
	}
	var lines []typeset.Block
	half := (len(exhibits) + 1) / 2
	for i, e := range exhibits {
		if i < half {
			lines = append(lines, entry(e))
		} else {
			lines[i-half] = typeset.Overlay(lines[i-half], entry(e).Indent(width+gap))
		}
	}
	return together(0, lines...)
}
