package main

import "tidings/plugins/internal/torch"

// groups says which rows of one level make up each row of the next, such as the words of each news item.
type groups struct {
	members []int // the groups, end to end
	starts  []int // where each begins in members
}

func (g groups) bounds(group int) (start, end int) {
	if group+1 < len(g.starts) {
		return g.starts[group], g.starts[group+1]
	}
	return g.starts[group], len(g.members)
}

// numbering gives the rows that a batch uses the numbers 0, 1, 2 and so on, in order of first use.
type numbering struct {
	members []int   // the original row of each number
	numbers []int32 // one more than each original row's number, or 0
}

func newNumbering(rows int) *numbering { return &numbering{numbers: make([]int32, rows)} }

func (n *numbering) number(row int) int {
	if n.numbers[row] == 0 {
		n.members = append(n.members, row)
		n.numbers[row] = int32(len(n.members))
	}
	return int(n.numbers[row] - 1)
}

// join returns the chosen lists as groups.
func join(lists [][]int32, chosen []int) (g groups) {
	size := 0
	for _, list := range chosen {
		g.starts, size = append(g.starts, size), size+len(lists[list])
	}
	g.members = make([]int, 0, size)
	for _, list := range chosen {
		for _, row := range lists[list] {
			g.members = append(g.members, int(row))
		}
	}
	return g
}

// gather returns the chosen lists as groups of distinct rows, and the original of each row. It leaves n empty.
func (n *numbering) gather(lists [][]int32, chosen []int) (g groups, rows []int) {
	g = join(lists, chosen)
	for i, row := range g.members {
		g.members[i] = n.number(row)
	}
	rows, n.members = n.members, nil
	for _, row := range rows {
		n.numbers[row] = 0
	}
	return g, rows
}

// newsBatch is some news items, with each of their words once.
type newsBatch struct {
	words   []int  // rows of the embedding, or nil for all of them
	wordsOf groups // for each item, indices into words
}

// sampleBatch is some samples, with each of their days and news items once.
type sampleBatch struct {
	news     []int  // documents
	distinct []int  // days of the windows
	newsOf   groups // for each distinct day, indices into news
	days     []int  // [sample, position]: indices into distinct
	// The days that have news, sample by sample: their indices into days, and their positions.
	places, positions []int
	daysOf            groups // for each sample, indices into places
}

// batcher cuts batches from windows.
type batcher struct {
	windows
	rows *numbering
}

func newBatcher(w windows, vocabulary int) batcher {
	return batcher{w, newNumbering(max(vocabulary, len(w.news), len(w.days)))}
}

// newsBatch leaves a GPU the whole vocabulary, which it scores sooner than the host could pick out a batch's words.
func (c batcher) newsBatch(documents []int, device torch.Device) (b newsBatch) {
	if device.Pads {
		b.wordsOf = join(c.news, documents)
	} else {
		b.wordsOf, b.words = c.rows.gather(c.news, documents)
	}
	return b
}

func (c batcher) sampleBatch(samples []int) (b sampleBatch) {
	all, distinct := c.rows.gather(c.samples, samples)
	b.days, b.distinct = all.members, distinct
	b.newsOf, b.news = c.rows.gather(c.days, distinct)
	for i, sample := range samples {
		b.daysOf.starts = append(b.daysOf.starts, len(b.places))
		for position, day := range c.samples[sample] {
			if day != noNews {
				b.daysOf.members = append(b.daysOf.members, len(b.places))
				b.places, b.positions = append(b.places, all.starts[i]+position), append(b.positions, position)
			}
		}
	}
	return b
}
