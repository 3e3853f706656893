// Package memo keeps costly values in memory for as long as what they were made from stays the same.
package memo

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// Memo holds the values last asked for. It is safe for concurrent use, and a nil Memo keeps nothing.
type Memo[K comparable, V any] struct{ slots *lru.Cache[K, *slot[V]] }

type slot[V any] struct {
	sync.Mutex
	filled  bool
	version string
	value   V
}

// New returns a memo of at most size values.
func New[K comparable, V any](size int) *Memo[K, V] {
	slots, _ := lru.New[K, *slot[V]](max(size, 1)) // only a size below 1 is refused
	return &Memo[K, V]{slots}
}

// Get returns the key's value, computing it unless that version is kept. Callers
// share the value, so none may change it. They wait for each other's work, but not for a failure.
func (m *Memo[K, V]) Get(key K, version string, compute func() (V, error)) (V, error) {
	if m == nil {
		return compute()
	}
	s, found := m.slots.Get(key)
	if !found {
		s = &slot[V]{}
		if earlier, found, _ := m.slots.PeekOrAdd(key, s); found {
			s = earlier
		}
	}
	s.Lock()
	defer s.Unlock()
	var err error
	if !s.filled || s.version != version {
		s.filled, s.value = false, *new(V) // its memory may be needed
		s.value, err = compute()
		s.filled, s.version = err == nil, version
	}
	return s.value, err
}
