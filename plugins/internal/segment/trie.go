package segment

import "math/bits"

// trie holds words as paths of characters. Its nodes sit in one open-addressed hash table, keyed by
// parent and character, which fills several times faster than a map and gives the collector nothing to scan.
type trie struct {
	nodes []node
	shift int // turns a hash into a place
}

type node struct {
	key    uint64  // 0 in a free place
	weight float64 // the log probability of the word that ends here, or 0 if none does
}

// root is the place of the empty prefix, and absent that of a prefix which begins no word.
const (
	root   = -1
	absent = -2
)

// newTrie makes room for so many prefixes, and leaves a place free.
func newTrie(prefixes int) trie {
	size := bits.Len(uint(prefixes + prefixes/2))
	return trie{make([]node, 1<<size), 64 - size}
}

// probe returns an edge's key, and the place that holds it or would.
func (t trie) probe(parent int, character rune) (key uint64, place int) {
	const goldenRatio = 0x9e3779b97f4a7c15
	key = uint64(parent-absent)<<32 | uint64(character)
	place = int(key * goldenRatio >> t.shift)
	for t.nodes[place].key != key && t.nodes[place].key != 0 {
		place = (place + 1) & (len(t.nodes) - 1)
	}
	return key, place
}

// follow returns the place that characters lead to from another.
func (t trie) follow(place int, characters string) int {
	for _, character := range characters {
		if _, place = t.probe(place, character); t.nodes[place].key == 0 {
			return absent
		}
	}
	return place
}

// set gives a word its weight.
func (t trie) set(word string, weight float64) {
	place := root
	for _, character := range word {
		var key uint64
		key, place = t.probe(place, character)
		t.nodes[place].key = key
	}
	t.nodes[place].weight = weight
}
