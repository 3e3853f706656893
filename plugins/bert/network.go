package main

import (
	"fmt"

	"tidings/plugins/internal/torch"
	"tidings/plugins/internal/train"
)

const wordEmbeddings = "bert.embeddings.word_embeddings.weight"

// network is BERT with a linear classifier on its pooled [CLS] token.
type network struct {
	config
	session                    *torch.Session
	words, positions, segments torch.Tensor
	embeddingNorm              norm
	layers                     []layer
	pooler, classifier         dense
	gradientRoom               train.Room
}

type layer struct {
	queryKeyValue, attentionOutput, inner, output dense
	attentionNorm, outputNorm                     norm
}

// newNetwork takes its weights from the store, by their names in transformers.
func newNetwork(c config, from *store) *network {
	n := &network{
		config: c, session: from.session,
		words:         from.table(wordEmbeddings, c.VocabularySize, c.Width),
		positions:     from.table("bert.embeddings.position_embeddings.weight", c.Positions, c.Width),
		segments:      from.table("bert.embeddings.token_type_embeddings.weight", c.Segments, c.Width),
		embeddingNorm: from.norm("bert.embeddings.LayerNorm"),
		pooler:        from.dense(c.Width, c.Width, "bert.pooler.dense"),
		classifier:    from.dense(c.Width, len(c.labels()), "classifier"),
	}
	for i := range c.Layers {
		at := fmt.Sprintf("bert.encoder.layer.%d.", i)
		self := at + "attention.self."
		n.layers = append(n.layers, layer{
			queryKeyValue:   from.dense(c.Width, c.Width, self+"query", self+"key", self+"value"),
			attentionOutput: from.dense(c.Width, c.Width, at+"attention.output.dense"),
			attentionNorm:   from.norm(at + "attention.output.LayerNorm"),
			inner:           from.dense(c.Width, c.InnerWidth, at+"intermediate.dense"),
			output:          from.dense(c.InnerWidth, c.Width, at+"output.dense"),
			outputNorm:      from.norm(at + "output.LayerNorm"),
		})
	}
	return n
}

// logits classifies a batch of texts, each starting with [CLS].
func (n *network) logits(b batch) torch.Tensor { return n.head(n.pooled(b, n.words.Rows(b.ids))) }

// pooled returns each text's vector, given its tokens' word embeddings.
func (n *network) pooled(b batch, words torch.Tensor) torch.Tensor {
	x := n.embed(b, words) // [token, width]
	last := len(n.layers) - 1
	for _, l := range n.layers[:last] {
		x = n.session.Keep(func() torch.Tensor { return n.feedForward(l, x, n.attend(l, b, x)) })
	}
	// Only [CLS] is read in the end, so the last layer computes no other token's output.
	l, first := n.layers[last], x.Rows(b.firsts)                  // [text, width]
	first = n.feedForward(l, first, n.attendFrom(l, b, first, x)) // [text, width]
	return n.pool(first)
}

func (n *network) pool(first torch.Tensor) torch.Tensor { return n.pooler.apply(first).Tanh() }

func (n *network) head(pooled torch.Tensor) torch.Tensor {
	return n.classifier.apply(pooled.Dropout(n.headDropout())) // [text, class]
}

func (n *network) embed(b batch, words torch.Tensor) torch.Tensor {
	places := n.positions.Slice(0, b.longest).Add(n.segments.Slice(0, 1)) // a lone text is all segment 0
	return n.embeddingNorm.apply(words.Add(places.Rows(b.positions))).Dropout(n.Dropout)
}

// attend lets every token attend to the tokens of its text.
func (n *network) attend(l layer, b batch, x torch.Tensor) torch.Tensor {
	qkv := n.splitHeads(b, l.queryKeyValue.apply(x))
	return n.joinHeads(b, torch.Attention(qkv[0], qkv[1], qkv[2], b.mask, n.AttentionDropout))
}

// attendFrom lets one token of each text attend to the tokens of that text.
func (n *network) attendFrom(l layer, b batch, first, x torch.Tensor) torch.Tensor {
	query := l.queryKeyValue.outputs(0, n.Width).apply(first).Reshape(b.texts, n.Heads, 1, -1)
	kv := n.splitHeads(b, l.queryKeyValue.outputs(n.Width, 3*n.Width).apply(x))
	return torch.Attention(query, kv[0], kv[1], b.mask, n.AttentionDropout).Reshape(b.texts, n.Width)
}

// splitHeads turns [token, k·width] into k tensors of [text, head, position, headWidth].
func (n *network) splitHeads(b batch, projections torch.Tensor) []torch.Tensor {
	parts := b.pad(projections).Reshape(b.texts, b.longest, -1, n.Heads, n.Width/n.Heads).Unbind(2)
	for i, part := range parts {
		parts[i] = part.Transpose(1, 2)
	}
	return parts
}

// joinHeads turns [text, head, position, headWidth] into [token, width].
func (n *network) joinHeads(b batch, context torch.Tensor) torch.Tensor {
	return b.unpad(context.Transpose(1, 2).Reshape(-1, n.Width))
}

// feedForward finishes a layer, given its input x and what x's rows attended to.
func (n *network) feedForward(l layer, x, context torch.Tensor) torch.Tensor {
	x = l.attentionNorm.apply(x.Add(l.attentionOutput.apply(context).Dropout(n.Dropout)))
	inner := n.activation()(l.inner.apply(x))
	return l.outputNorm.apply(x.Add(l.output.apply(inner).Dropout(n.Dropout)))
}

type dense struct{ weight, bias torch.Tensor }

func (d dense) apply(x torch.Tensor) torch.Tensor { return x.Linear(d.weight, d.bias) }

// outputs is the part of the layer that computes the outputs from start up to end.
func (d dense) outputs(start, end int) dense {
	return dense{d.weight.Slice(start, end), d.bias.Slice(start, end)}
}

type norm struct {
	weight, bias torch.Tensor
	epsilon      float64
}

func (n norm) apply(x torch.Tensor) torch.Tensor { return x.LayerNorm(n.weight, n.bias, n.epsilon) }
