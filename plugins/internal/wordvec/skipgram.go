package wordvec

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"gonum.org/v1/gonum/blas/gonum"

	"tidings/plugins/internal/text"
	"tidings/plugins/sdk"
)

// Options are the settings of word2vec.
type Options struct {
	Width int
	// Window is the furthest that a context word may be, and Negatives the random words drawn against each.
	Window, Negatives int
	// Passes over the texts end early once MaxWords words have been read, unless that is 0.
	// 0 Passes means 5, or up to 50 for a corpus so small that 5 would leave its vectors unformed.
	Passes, MaxWords int
	Seed             int64
}

const (
	firstRate, lastRate = 0.025, 0.0001
	enoughWords         = 1_000_000
	// parts is how many ways the words are divided, and so the most cores that can be used.
	parts = 16
	// mostLanes is how many blocks one core learns in step.
	mostLanes = 4
	// roundWords is about how many words are turned into pairs at a time.
	roundWords = 8192
)

// Train learns a vector for each of words by skip-gram with negative sampling (Mikolov et al., 2013).
// texts hold indices into words.
//
// The result does not depend on the number of cores. A pair updates one row of each of two tables, so
// pairs are sorted into blocks by the parts that their two words are in, and only blocks that share
// no part run at the same time.
func Train(ctx context.Context, words []string, texts [][]int32, o Options, report func(sdk.Progress)) (Vectors, error) {
	random := rand.New(rand.NewPCG(uint64(o.Seed), 0))
	m, source := newSkipGram(words, o.Width, random), newPairSource(len(words), texts, o)
	total := cmp.Or(o.Passes*source.words, min(max(5*source.words, enoughWords), 50*source.words))
	if o.MaxWords > 0 {
		total = min(total, o.MaxWords)
	}
	lanes := mostLanes
	for lanes > 1 && parts/lanes < runtime.GOMAXPROCS(0) {
		lanes /= 2
	}
	var drawn [parts]blocks
	var order []int // the texts left in this pass
	for done := 0; done < total && ctx.Err() == nil; {
		rate := firstRate + (lastRate-firstRate)*float64(done)/float64(total)
		var round [][]int32
		for end := min(total, done+roundWords); done < end; order = order[1:] {
			if len(order) == 0 {
				order = random.Perm(len(texts))
			}
			round, done = append(round, texts[order[0]]), done+len(texts[order[0]])
		}
		seed := random.Uint64()
		text.Each(parts, func(share int) {
			source.draw(&drawn[share], round[share*len(round)/parts:(share+1)*len(round)/parts], rand.NewPCG(seed, uint64(share)))
		})
		for _, shift := range random.Perm(parts) {
			text.Each(parts/lanes, func(task int) {
				for share := range drawn {
					var together [mostLanes][]pair
					for lane := range lanes {
						part := task*lanes + lane
						together[lane] = drawn[share][part][(part+shift)%parts]
					}
					m.learn(together[:lanes], rate)
				}
			})
		}
		report(sdk.Progress{Stage: "learning word vectors", Done: min(done, total), Total: total})
	}
	return m.centres, ctx.Err()
}

// skipGram models the chance that a pair was seen in a text as sigmoid(centre · context).
type skipGram struct{ centres, contexts Vectors }

func newSkipGram(words []string, width int, random *rand.Rand) skipGram {
	zeros := make([]float32, len(words)*width)
	m := skipGram{Vectors{words, width, slices.Clone(zeros)}, Vectors{words, width, zeros}}
	for i := range m.centres.Values {
		m.centres.Values[i] = (2*random.Float32() - 1) / float32(width)
	}
	return m
}

// learn takes a step up the log likelihood of each pair of some blocks that share no row. A step is one
// long chain of operations, so the blocks advance together, and the processor overlaps their chains.
func (m skipGram) learn(lanes [][]pair, rate float64) {
	var blas gonum.Implementation
	var centres, contexts [mostLanes][]float32
	var seen, values [mostLanes]float32
	for at, width := 0, m.centres.Width; ; at++ {
		live := 0
		for _, pairs := range lanes {
			if at < len(pairs) {
				p := pairs[at]
				centres[live], contexts[live], seen[live] = m.centres.Row(int(p.centre)), m.contexts.Row(int(p.context)), p.seen
				values[live] = blas.Sdot(width, centres[live], 1, contexts[live], 1)
				live++
			}
		}
		if live == 0 {
			return
		}
		for i := range live {
			values[i] = float32(rate * (float64(seen[i]) - 1/(1+math.Exp(-float64(values[i])))))
		}
		for i := range live {
			blas.Saxpy(width, values[i], contexts[i], 1, centres[i], 1)
			blas.Saxpy(width, values[i], centres[i], 1, contexts[i], 1)
		}
	}
}
