package forecast

import "slices"

// A hint is what two adjacent characters suggest about their sentence. Most
// sentences lack the hints a forecast needs, and are never tokenized.
type hint uint8

const (
	hintLine   hint = 1 << iota // 净利润, 营收
	hintCue                     // 预计, PE
	hintVerb                    // 上调
	hintAuthor                  // 我们, 预测
	hintTarget                  // 目标价
)

func (h hint) promising() bool {
	return h&hintTarget != 0 || h&hintLine != 0 && h&(hintCue|hintVerb) != 0 || h&hintVerb != 0 && h&hintAuthor != 0
}

func (h hint) suspect() bool { return h.promising() || h&hintVerb != 0 }

// hintOf holds one pair from the middle of each word that matters. A collision only costs time.
var hintOf = func() (table [1 << 16]hint) {
	for _, bucket := range vocabulary.buckets {
		for _, e := range bucket {
			word := slices.DeleteFunc(slices.Clone(e.text), func(r rune) bool { return r == ' ' })
			if len(word) > 1 {
				at := (len(word) - 2) / 2
				if i := slices.Index(word, '净'); i >= 0 && i+1 < len(word) {
					at = i // the middle of 归母公司净利润 is in every sentence
				}
				table[pair(word[at], word[at+1])] |= e.token.hint()
			}
		}
	}
	return table
}()

// pair hashes two characters, whatever their case and width.
func pair(a, b rune) uint16 { return uint16(uint32(plain(a)<<16|plain(b)) * 0x9E3779B1 >> 16) }

func plain(r rune) rune {
	if r >= '！' {
		r -= '！' - '!'
	}
	if r < 0x80 {
		r |= ' '
	}
	return r
}

func (t token) hint() hint {
	switch {
	case t.metric == earnings:
		return hintLine | hintCue
	case t.metric.isProfit() || t.metric == revenue:
		return hintLine
	case t.metric == target:
		return hintTarget
	case t.metric == valuation:
		return hintCue
	}
	switch t.kind {
	case expect, hope, theyExpect, heading, implies, earlier:
		return hintCue
	case verb, unchanged, versus:
		return hintVerb
	case noun:
		return hintCue | hintAuthor
	case we:
		return hintAuthor
	}
	return 0
}
