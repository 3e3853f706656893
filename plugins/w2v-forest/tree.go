package main

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"tidings/plugins/internal/text"
)

// tree starts at its first node.
type tree struct {
	Nodes  []node
	Shares []float32 // of the classes, leaf after leaf
}

// node sends a row to node Next if its value is at most Cut, and else to the one after. At a leaf, Next is a place in Shares.
type node struct {
	Feature int32 // -1 at a leaf
	Cut     float32
	Next    int32
}

func (t tree) leafOf(row []float32) int32 {
	n := t.Nodes[0]
	for n.Feature >= 0 {
		if row[n.Feature] <= n.Cut {
			n = t.Nodes[n.Next]
		} else {
			n = t.Nodes[n.Next+1]
		}
	}
	return n.Next
}

// isSound reports whether every row ends at a leaf: children come after their parent.
func (t tree) isSound(width, classes int) bool {
	for i, n := range t.Nodes {
		next := int(n.Next)
		if n.Feature < 0 && (next < 0 || next+classes > len(t.Shares)) || n.Feature >= 0 && (int(n.Feature) >= width || next <= i || next+1 >= len(t.Nodes)) {
			return false
		}
	}
	return len(t.Nodes) > 0
}

// bins is how many quantiles of a feature a node may cut between.
const bins = 64

// column is a feature's cuts, and for each training text how many of them its value is above.
type column struct {
	cuts []float32
	bins []uint8
}

func binned(rows [][]float32) []column {
	columns := make([]column, len(rows[0]))
	text.Each(len(columns), func(feature int) {
		c, sorted := column{bins: make([]uint8, len(rows))}, make([]float32, len(rows))
		for i, row := range rows {
			sorted[i] = row[feature]
		}
		slices.Sort(sorted)
		for bin := 1; bin < bins; bin++ {
			c.cuts = append(c.cuts, sorted[bin*len(sorted)/bins])
		}
		c.cuts = slices.Compact(c.cuts)
		for i, row := range rows {
			bin, _ := slices.BinarySearch(c.cuts, row[feature])
			c.bins[i] = uint8(bin)
		}
		columns[feature] = c
	})
	return columns
}

// grower grows one tree of Breiman's forest.
type grower struct {
	params
	columns []column
	classOf []int
	classes int
	random  *rand.Rand

	tree
	features  []int
	histogram []float64 // [bin, class]
}

func (g *grower) onBootstrapSample() tree {
	sample := make([]int32, len(g.classOf))
	for i := range sample {
		sample[i] = g.random.Int32N(int32(len(sample)))
	}
	slices.Sort(sample)
	return g.on(sample)
}

func (g *grower) on(sample []int32) tree {
	g.tree, g.features, g.histogram = tree{Nodes: make([]node, 1)}, g.random.Perm(len(g.columns)), make([]float64, bins*g.classes)
	g.divide(0, sample, 0)
	return g.tree
}

// divide makes a node of some texts, which it reorders.
func (g *grower) divide(at int32, texts []int32, depth int) {
	counts := make([]float64, g.classes)
	for _, i := range texts {
		counts[g.classOf[i]]++
	}
	feature, bin := -1, 0
	if depth < g.Depth && len(texts) >= 2*g.MinLeaf && slices.Max(counts) < float64(len(texts)) {
		feature, bin = g.bestCut(texts, counts)
	}
	if feature < 0 {
		g.Nodes[at] = node{Feature: -1, Next: int32(len(g.Shares))}
		for _, count := range counts {
			g.Shares = append(g.Shares, float32(count/float64(len(texts))))
		}
		return
	}
	c, below, next := g.columns[feature], 0, int32(len(g.Nodes))
	for k, i := range texts {
		if int(c.bins[i]) <= bin {
			texts[k], texts[below], below = texts[below], i, below+1
		}
	}
	g.Nodes[at] = node{int32(feature), c.cuts[bin], next}
	g.Nodes = append(g.Nodes, node{}, node{})
	g.divide(next, texts[:below], depth+1)
	g.divide(next+1, texts[below:], depth+1)
}

// bestCut tries the square root of the features, drawn at random, for the lowest Gini impurity. It returns -1 if none can be cut.
func (g *grower) bestCut(texts []int32, counts []float64) (bestFeature, bestBin int) {
	bestFeature, highest, left := -1, 0.0, make([]float64, g.classes)
	for k := range int(math.Sqrt(float64(len(g.features)))) {
		other := k + g.random.IntN(len(g.features)-k)
		g.features[k], g.features[other] = g.features[other], g.features[k]
		c, occupied := g.columns[g.features[k]], uint64(0)
		for _, i := range texts {
			g.histogram[int(c.bins[i])*g.classes+g.classOf[i]]++
			occupied |= 1 << c.bins[i]
		}
		clear(left)
		for size := 0.0; occupied != 0; occupied &= occupied - 1 {
			bin := bits.TrailingZeros64(occupied)
			var leftSquares, rightSquares float64
			for class, count := range g.histogram[bin*g.classes:][:g.classes] {
				left[class], size, g.histogram[bin*g.classes+class] = left[class]+count, size+count, 0
				right := counts[class] - left[class]
				leftSquares, rightSquares = leftSquares+left[class]*left[class], rightSquares+right*right
			}
			// The impurity is the number of texts less this purity.
			rest := float64(len(texts)) - size
			if purity := leftSquares/size + rightSquares/rest; min(size, rest) >= float64(g.MinLeaf) && purity > highest {
				bestFeature, bestBin, highest = g.features[k], bin, purity
			}
		}
	}
	return bestFeature, bestBin
}
