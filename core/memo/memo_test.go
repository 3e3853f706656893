package memo

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAValueIsComputedOnceForEachVersionUntilItIsEvicted(t *testing.T) {
	m, computed := New[string, int64](2), atomic.Int64{}
	get := func(key, version string) int64 {
		value, _ := m.Get(key, version, func() (int64, error) { return computed.Add(1), nil })
		return value
	}
	var callers sync.WaitGroup
	for range 20 {
		callers.Go(func() { assert.EqualValues(t, 1, get("a", "1")) })
	}
	callers.Wait()
	assert.Equal(t, []int64{2, 3, 2, 4, 2, 5}, []int64{get("a", "2"), get("b", "1"), get("a", "2"), get("c", "1"), get("a", "2"), get("b", "1")})
}

func TestAFailureIsNotKept(t *testing.T) {
	m := New[string, int](1)
	_, err := m.Get("a", "", func() (int, error) { return 0, errors.New("cancelled") })
	assert.Error(t, err)
	value, err := m.Get("a", "", func() (int, error) { return 7, nil })
	assert.NoError(t, err)
	assert.Equal(t, 7, value)
}
