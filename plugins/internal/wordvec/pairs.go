package wordvec

import (
	"math"
	"math/rand/v2"
)

const (
	// commonShare is the share of all words above which a word is often skipped.
	commonShare = 1e-3
	// noisePerWord is the mean number of places that a word has in the table of negatives.
	noisePerWord = 32
)

// pair is one example for skip-gram.
type pair struct {
	centre, context int32
	seen            float32 // 1 if the words were near each other, 0 if the context was drawn at random
}

// blocks holds pairs by the part of their centre and of their context.
type blocks [parts][parts][]pair

func (b *blocks) add(p pair) {
	block := &b[p.centre%parts][p.context%parts]
	*block = append(*block, p)
}

// pairSource turns texts into pairs.
type pairSource struct {
	Options
	words int       // in all texts
	keep  []float64 // each word's chance of not being skipped
	noise []int32   // words in proportion to their counts to the power 3/4
}

func newPairSource(vocabulary int, texts [][]int32, o Options) pairSource {
	s, counts := pairSource{Options: o}, make([]float64, vocabulary)
	for _, words := range texts {
		s.words += len(words)
		for _, word := range words {
			counts[word]++
		}
	}
	total := 0.0
	for _, count := range counts {
		rarity := commonShare * float64(s.words) / count
		s.keep = append(s.keep, math.Sqrt(rarity)+rarity)
		total += math.Pow(count, 0.75)
	}
	reached := 0.0
	for word, count := range counts {
		reached += math.Pow(count, 0.75)
		for float64(len(s.noise)) < reached/total*noisePerWord*float64(vocabulary) {
			s.noise = append(s.noise, int32(word))
		}
	}
	return s
}

// draw replaces the pairs in into with those of some texts.
func (s pairSource) draw(into *blocks, texts [][]int32, source rand.Source) {
	for i := range parts * parts {
		into[i/parts][i%parts] = into[i/parts][i%parts][:0]
	}
	random := rand.New(source)
	var kept []int32
	for _, words := range texts {
		kept = kept[:0]
		for _, word := range words {
			if random.Float64() < s.keep[word] {
				kept = append(kept, word)
			}
		}
		for at, centre := range kept {
			reach := 1 + random.IntN(s.Window)
			for near := max(0, at-reach); near < min(len(kept), at+reach+1); near++ {
				if near != at {
					s.addWithNegatives(into, centre, kept[near], random)
				}
			}
		}
	}
}

func (s pairSource) addWithNegatives(into *blocks, centre, context int32, random *rand.Rand) {
	into.add(pair{centre, context, 1})
	for range s.Negatives {
		if other := s.noise[random.IntN(len(s.noise))]; other != context {
			into.add(pair{centre, other, 0})
		}
	}
}
