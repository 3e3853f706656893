package main

import (
	"tidings/plugins/internal/layers"
	"tidings/plugins/internal/torch"
)

// network is the hybrid attention network of Hu et al. (2018), with Huatai's attention over words.
type network struct {
	session          *torch.Session
	embedding        torch.Tensor // [vocabulary, width]
	word, news, time attention
	theta            torch.Tensor // [position]; absent without temporal attention
	gru              biGRU
	hidden, output   layers.Dense
	dropout          float64
}

func newNetwork(a architecture, from *layers.Store) *network {
	n := &network{
		session: from.Session, dropout: a.Dropout,
		embedding: from.Embedding(len(a.Words), a.Width, a.Finetune),
		word:      newAttention(from, "word", a.WordAttention, a, a.Width),
		news:      newAttention(from, "news", a.NewsAttention, a, a.Width),
		time:      newAttention(from, "time", a.TimeAttention, a, 2*a.Hidden),
		gru:       newBiGRU(from, a.Width, a.Hidden, a.Days),
		hidden:    from.Dense("hidden", 2*a.Hidden, a.Hidden),
		output:    from.Dense("output", a.Hidden, len(a.Classes)),
	}
	if a.TimeAttention {
		n.theta = from.Parameter("theta", false, func() float32 { return 1 }, a.Days)
	}
	return n
}

// build puts a model on the session's device.
func build(s *torch.Session, m model, fresh bool) (*network, *layers.Store, error) {
	from := &layers.Store{Session: s, Stored: m.weights, Fresh: fresh}
	n := newNetwork(m.architecture, from)
	return n, from, from.Err
}

// newsInput is a newsBatch on the device.
type newsInput struct {
	words   *torch.Tensor // nil for the whole vocabulary
	wordsOf layout
}

func feedNews(in *torch.Feed, b newsBatch) newsInput {
	input := newsInput{wordsOf: feedGroups(in, b.wordsOf, in.Room(len(b.wordsOf.starts)))}
	if b.words != nil {
		input.words = new(in.Indices(b.words))
	}
	return input
}

// readNews makes a vector of each news item. A word's score depends on that word alone,
// so each distinct word is scored once.
func (n *network) readNews(b newsInput) pooled {
	words := n.embedding
	if b.words != nil {
		words = words.Rows(*b.words) // [distinct word, width]
	}
	return b.wordsOf.pool(words, n.word.score(words)) // [news, width]
}

// sampleInput is a sampleBatch on the device.
type sampleInput struct {
	newsOf, daysOf layout
	route          routeInput
	positions      torch.Tensor
}

func (n *network) feedSamples(in *torch.Feed, b sampleBatch) sampleInput {
	places := in.Room(len(b.places))
	return sampleInput{
		newsOf: feedGroups(in, b.newsOf, in.Room(len(b.newsOf.starts))), daysOf: feedGroups(in, b.daysOf, len(b.daysOf.starts)),
		route: n.gru.feed(in, b, places), positions: in.Indices(padded(b.positions, places)),
	}
}

// verdict is the network's output for some samples, with the attention behind it.
type verdict struct {
	logits                  torch.Tensor // [sample, class]
	newsWeights, dayWeights torch.Tensor // in the order of the batch's newsOf and daysOf
}

// readSamples classifies samples, given the vectors of their news.
func (n *network) readSamples(b sampleInput, news torch.Tensor) verdict {
	news = news.Dropout(n.dropout)
	days := b.newsOf.pool(news, n.news.score(news)) // [distinct day, width]; zeros for a day without news
	states := n.gru.states(days.vectors, b.route)   // [day with news, 2·hidden]
	scores := n.time.score(states)
	if n.time.on {
		scores = scores.Mul(n.theta.Rows(b.positions))
	}
	samples := b.daysOf.pool(states, scores) // [sample, 2·hidden]
	logits := n.output.Apply(n.hidden.Apply(samples.vectors.Dropout(n.dropout)).ReLU())
	return verdict{logits, days.weights, samples.weights}
}

// logits feeds in some samples, and returns how to run the whole network on them.
func (n *network) logits(in *torch.Feed, from batcher, samples []int) func() torch.Tensor {
	b := from.sampleBatch(samples)
	days, news := n.feedSamples(in, b), feedNews(in, from.newsBatch(b.news, n.session.Device()))
	return func() torch.Tensor { return n.readSamples(days, n.readNews(news).vectors).logits }
}
