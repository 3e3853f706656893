package terms

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestACachedBatchThatCannotBeReadToItsEndIsNotSound(t *testing.T) {
	with := func(indices string, ends ...int) *batch {
		return &batch{Words: []string{"a", "b"}, Indices: []byte(indices), Ends: ends}
	}
	assert.True(t, with("\x00\x01\x01", 2, 2, 3).isSound())
	for _, b := range []*batch{with("\x80", 1), with("\x02", 1), with("\x00", 2), with("\x00\x01", 2, 1)} {
		assert.False(t, b.isSound(), b)
	}
}
