package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"tidings/plugins/internal/torch"
	"tidings/plugins/sdk"
)

// attention weighs each token by what [CLS] pays it in one layer. The windows of a text count by their shares.
func (c classifier) attention(ctx context.Context, text encoded, o attentionOptions) (account, error) {
	layer := cmp.Or(o.Layer, c.Layers)
	switch {
	case layer > c.Layers:
		return account{}, fmt.Errorf("the model has layers 1 to %d, not %d", c.Layers, layer)
	case o.Head > c.Heads:
		return account{}, fmt.Errorf("the model has heads 1 to %d, not %d", c.Heads, o.Head)
	case o.Window > len(text.sequences):
		return account{}, fmt.Errorf("the text has windows 1 to %d, not %d", len(text.sequences), o.Window)
	}
	heads := "the mean of the heads"
	if o.Head > 0 {
		heads = fmt.Sprint("head ", o.Head)
	}
	a := account{note: fmt.Sprintf("A weight is the attention that [CLS], from which the score is read, pays the token in layer %d of %d, by %s. "+
		"It shows where the network looked, not which way a token moved the score.", layer, c.Layers, heads)}
	logits, shares := make([][]float32, len(text.sequences)), text.shares()
	for window, ids := range text.sequences {
		if ctx.Err() != nil {
			return account{}, ctx.Err()
		}
		var byLayer, byHead, chosen []float64
		logits[window] = c.watch(ids, func(l int, ofHeads [][]float64) {
			if byLayer = append(byLayer, ofHead(ofHeads, o.Head)[:len(ids)]...); l+1 == layer {
				chosen = ofHead(ofHeads, o.Head)
				for _, head := range ofHeads {
					byHead = append(byHead, head[:len(ids)]...)
				}
			}
		})
		a.weights = append(a.weights, floats.ScaleTo(make([]float64, len(ids)), float64(shares[window]), chosen[:len(ids)])...)
		if window+1 == o.Window {
			to := sdk.Axis{Name: "Attended to"}
			for _, id := range ids {
				to.Labels = append(to.Labels, c.tokenizer.Piece(id))
			}
			a.arrays = []sdk.Array{
				{Name: fmt.Sprintf("Attention in layer %d, by %s", layer, heads), Axes: []sdk.Axis{{Name: "Attending", Labels: to.Labels}, to}, Values: chosen},
				{Name: "Attention of [CLS] in each layer, by " + heads, Axes: []sdk.Axis{numbered("Layer", c.Layers), to}, Values: byLayer},
				{Name: fmt.Sprintf("Attention of [CLS] in layer %d, by each head", layer), Axes: []sdk.Axis{numbered("Head", c.Heads), to}, Values: byHead},
			}
		}
	}
	if len(logits) > 1 {
		a.note += fmt.Sprintf(" The heat maps are of window %d.", o.Window)
	}
	a.logits = text.pool(logits)[0]
	return a, nil
}

// watch returns one window's logits, and shows see each layer's attention: a square matrix for each head.
func (n *network) watch(ids []int, see func(layer int, heads [][]float64)) (logits []float32) {
	n.session.Scope(func() {
		b := n.pack(n.session.Feed(), [][]int{ids})
		x := n.embed(b, n.words.Rows(b.ids))
		for i, l := range n.layers {
			x = n.session.Keep(func() torch.Tensor {
				qkv := n.splitHeads(b, l.queryKeyValue.apply(x))
				weights := torch.AttentionWeights(qkv[0], qkv[1], b.mask)
				see(i, slices.Collect(slices.Chunk(widen(weights.Values()), len(ids)*len(ids))))
				return n.feedForward(l, x, n.joinHeads(b, weights.MatMul(qkv[2])))
			})
		}
		logits = n.head(n.pool(x.Rows(b.firsts))).Values()
	})
	return logits
}

// ofHead returns the matrix of one head, from 1, or for 0 the mean of all.
func ofHead(heads [][]float64, head int) []float64 {
	if head > 0 {
		return heads[head-1]
	}
	mean := make([]float64, len(heads[0]))
	for _, matrix := range heads {
		floats.AddScaled(mean, 1/float64(len(heads)), matrix)
	}
	return mean
}

func numbered(name string, count int) sdk.Axis {
	axis := sdk.Axis{Name: name}
	for i := range count {
		axis.Labels = append(axis.Labels, fmt.Sprint(i+1))
	}
	return axis
}
