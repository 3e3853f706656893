package typeset

import (
	"image/color"

	"gonum.org/v1/plot/vg"
)

// Block is something measured and ready to draw. The zero Block is empty.
type Block struct {
	Height vg.Length
	paint  func(c vg.Canvas, topLeft vg.Point)
}

// Draw paints the block downwards from topLeft.
func (b Block) Draw(c vg.Canvas, topLeft vg.Point) {
	if b.paint != nil {
		b.paint(c, topLeft)
	}
}

// Indent moves the block to the right.
func (b Block) Indent(by vg.Length) Block {
	return Block{Height: b.Height, paint: func(c vg.Canvas, at vg.Point) {
		b.Draw(c, at.Add(vg.Point{X: by}))
	}}
}

// On puts a coloured background of the given width behind the block.
func (b Block) On(background color.Color, width vg.Length) Block {
	return Overlay(Box(width, b.Height, background), b)
}

// Area is a block that paint draws by itself, inside the rectangle it is given.
func Area(width, height vg.Length, paint func(vg.Canvas, vg.Rectangle)) Block {
	return Block{Height: height, paint: func(c vg.Canvas, at vg.Point) {
		paint(c, vg.Rectangle{Min: vg.Point{X: at.X, Y: at.Y - height}, Max: vg.Point{X: at.X + width, Y: at.Y}})
	}}
}

// Box is a filled rectangle; a thin one is a rule.
func Box(width, height vg.Length, fill color.Color) Block {
	return Area(width, height, func(c vg.Canvas, r vg.Rectangle) {
		c.SetColor(fill)
		c.Fill(r.Path())
	})
}

// Gap is blank space.
func Gap(height vg.Length) Block { return Block{Height: height} }

// Stack puts each block below the one before.
func Stack(blocks ...Block) Block {
	stack := Block{paint: func(c vg.Canvas, at vg.Point) {
		for _, b := range blocks {
			b.Draw(c, at)
			at.Y -= b.Height
		}
	}}
	for _, b := range blocks {
		stack.Height += b.Height
	}
	return stack
}

// Overlay draws the blocks from one corner; indented, they stand side by side.
func Overlay(blocks ...Block) Block {
	overlay := Block{paint: func(c vg.Canvas, at vg.Point) {
		for _, b := range blocks {
			b.Draw(c, at)
		}
	}}
	for _, b := range blocks {
		overlay.Height = max(overlay.Height, b.Height)
	}
	return overlay
}
