package main

import (
	"encoding/binary"
	"fmt"

	"tidings/plugins/sdk"
)

// noNews is the day that has no item.
const noNews = 0

// windows holds samples without padding, and what several of them share only once.
// It leaves out each item without a known word, and each sample with no other item.
type windows struct {
	news    [][]int32 // each document's known words
	days    [][]int32 // each distinct day's documents
	samples [][]int32 // each sample's days, oldest first
	origins []int     // each sample's index in the job
}

func newWindows(news [][]int32, samples []sdk.Sample, length int) (windows, error) {
	w := windows{news: news, days: [][]int32{noNews: nil}}
	dayOf, keys := map[string]int32{"": noNews}, make([][]byte, length)
	for origin, sample := range samples {
		known := false
		for _, item := range sample.Items {
			if item.DaysAgo < 0 || item.DaysAgo >= length {
				return w, fmt.Errorf("a sample has a text from %d days ago, but the model reads %d days", item.DaysAgo, length)
			}
			if position := length - 1 - item.DaysAgo; len(news[item.Document]) > 0 {
				keys[position], known = binary.LittleEndian.AppendUint32(keys[position], uint32(item.Document)), true
			}
		}
		if !known {
			continue
		}
		days := make([]int32, length)
		for position, key := range keys {
			day, seen := dayOf[string(key)]
			if !seen {
				day = int32(len(w.days))
				dayOf[string(key)], w.days = day, append(w.days, documentsIn(key))
			}
			days[position], keys[position] = day, key[:0]
		}
		w.samples, w.origins = append(w.samples, days), append(w.origins, origin)
	}
	return w, nil
}

func documentsIn(key []byte) []int32 {
	documents := make([]int32, len(key)/4)
	for i := range documents {
		documents[i] = int32(binary.LittleEndian.Uint32(key[4*i:]))
	}
	return documents
}

// runs divides the samples into sequences of neighbours. A plugin sees no ticker, so a
// sample joins the run that last held most of its days.
func (w windows) runs() [][]int {
	runs, runOf := [][]int{}, map[int32]int{}
	for sample, days := range w.samples {
		best, votes := len(runs), map[int]int{}
		for _, day := range days {
			if run, held := runOf[day]; held {
				if votes[run]++; votes[run] > votes[best] {
					best = run
				}
			}
		}
		if best == len(runs) {
			runs = append(runs, nil)
		}
		runs[best] = append(runs[best], sample)
		for _, day := range days {
			if day != noNews {
				runOf[day] = best
			}
		}
	}
	return runs
}
