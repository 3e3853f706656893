package locale

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A string is for users if it is a sentence, or an error that gives a remedy after a semicolon.
func TestEverySentenceForUsersHasAnEntry(t *testing.T) {
	var all strings.Builder
	for _, e := range shipped(t) {
		all.WriteString(outline(e.whole()) + "\x00")
	}
	notShown := regexp.MustCompile(`^(app/(cli|api|desktop)|core/(report|forecast|synth/phrases))|\.pb\.go$|test/`)
	clauses := regexp.MustCompile(`%s|[.;:] `)
	for _, source := range sourceTexts(t) {
		if text := strings.TrimSpace(source.text); notShown.MatchString(source.file) || !strings.HasSuffix(text, ".") && !strings.Contains(text, "; ") {
			continue
		}
		for _, clause := range clauses.Split(outline(source.text), -1) {
			if clause = strings.Trim(clause, " ,.;\n"); countWords(clause) >= tellingWords {
				assert.True(t, strings.Contains(all.String(), clause), "%s: no entry holds %q", source.file, clause)
			}
		}
	}
}
