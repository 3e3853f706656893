package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestATreeThatLoopsOrLeadsAstrayIsNotSound(t *testing.T) {
	with := func(root node) tree {
		return tree{[]node{root, {Feature: -1}, {Feature: -1, Next: 2}}, make([]float32, 4)}
	}
	assert.True(t, with(node{Feature: 1, Next: 1}).isSound(2, 2))
	for _, root := range []node{{Next: 0}, {Next: 2}, {Feature: 2, Next: 1}, {Feature: -1, Next: 3}} {
		assert.False(t, with(root).isSound(2, 2), root)
	}
}
