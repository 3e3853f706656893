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

// readNews makes a vector of each news item. A word's score depends on that word alone,
// so each distinct word is scored once.
func (n *network) readNews(b newsBatch) pooled {
	words := n.embedding.Rows(n.session.Indices(b.words))         // [distinct word, width]
	return pool(n.session, words, n.word.score(words), b.wordsOf) // [news, width]
}

// verdict is the network's output for some samples, with the attention behind it.
type verdict struct {
	logits                  torch.Tensor // [sample, class]
	newsWeights, dayWeights torch.Tensor // in the order of the batch's newsOf and daysOf
}

// readSamples classifies samples, given the vectors of their news.
func (n *network) readSamples(b sampleBatch, news torch.Tensor) verdict {
	s := n.session
	news = news.Dropout(n.dropout)
	days := pool(s, news, n.news.score(news), b.newsOf) // [distinct day, width]; zeros for a day without news
	states := n.gru.states(days.vectors, b)             // [day with news, 2·hidden]
	scores := n.time.score(states)
	if n.time.on {
		scores = scores.Mul(n.theta.Rows(s.Indices(b.positions)))
	}
	samples := pool(s, states, scores, b.daysOf) // [sample, 2·hidden]
	logits := n.output.Apply(n.hidden.Apply(samples.vectors.Dropout(n.dropout)).ReLU())
	return verdict{logits, days.weights, samples.weights}
}

// logits runs the whole network on some samples.
func (n *network) logits(from batcher, samples []int) torch.Tensor {
	b := from.sampleBatch(samples)
	return n.readSamples(b, n.readNews(from.newsBatch(b.news)).vectors).logits
}
