package ingest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoHeaderStandsForTwoColumnsOfAKind(t *testing.T) {
	all, err := loadVocabulary("", nil)
	require.NoError(t, err)
	require.NotEmpty(t, all.Kinds)
	for kind, columns := range all.Kinds {
		owners := map[string]string{}
		for name := range columns {
			for alias := range strings.FieldsSeq(strings.Join(all.ranks(kind, name), " ")) {
				assert.Empty(t, owners[headerKey(alias)], "%s of %s is listed again under %s", alias, kind, name)
				owners[headerKey(alias)] = name
			}
		}
	}
}
