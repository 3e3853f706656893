package study

import (
	"context"
	"slices"
	"strings"

	"tidings/core/corpus"
	"tidings/core/store"
)

// timeless knows the titles and bodies of the undated training texts, whose scores can never be out of sample.
type timeless struct {
	trained map[string]bool
	scored  store.Facts
}

const digestSize = len(corpus.Digest{})

// appendParts adds the digests of a document's title and body, without their spaces. An empty one has none.
func appendParts(fact []byte, d *corpus.Document) []byte {
	for _, part := range []string{d.Title, d.Body} {
		if part = strings.Join(strings.Fields(part), ""); part != "" {
			digest := corpus.DigestOf(part)
			fact = append(fact, digest[:]...)
		}
	}
	return fact
}

// readTimeless notes the undated examples of a corpus, which is then outside knowledge.
func (r *run) readTimeless(ctx context.Context, name string, examples []example) (t timeless, err error) {
	if examples = between(examples, undated, undated+1); len(examples) == 0 {
		return t, nil
	}
	const fact = "parts without spaces"
	parts, err := r.shownFacts(ctx, name, fact, appendParts)
	if err != nil {
		return t, err
	}
	t.trained = map[string]bool{}
	for _, e := range examples {
		for rest := parts.Of(e.latest().ID); len(rest) >= digestSize; rest = rest[digestSize:] {
			t.trained[rest[:digestSize]] = true
		}
	}
	if len(t.trained) > 0 {
		r.record.Outside = append(slices.Clone(r.record.Outside), Outside{Kind: "corpus", Name: name})
	}
	t.scored, err = r.shownFacts(ctx, r.spec.Texts, fact, appendParts)
	return t, err
}

// without returns the samples whose title and body are both new.
func (t timeless) without(samples []sample) []sample {
	if len(t.trained) == 0 {
		return samples
	}
	return slices.DeleteFunc(slices.Clone(samples), func(s sample) bool {
		parts := t.scored.Of(s.latest().ID)
		return len(parts) >= digestSize && (t.trained[parts[:digestSize]] || t.trained[parts[len(parts)-digestSize:]])
	})
}
