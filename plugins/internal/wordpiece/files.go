package wordpiece

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tidings/plugins/internal/bounded"
)

// The tokenizer's files in a Hugging Face folder. Load needs one of the first two.
const (
	PipelineFile    = "tokenizer.json"
	VocabularyFile  = "vocab.txt"
	SettingsFile    = "tokenizer_config.json"
	AddedTokensFile = "added_tokens.json"
)

// mostPieces is four times LaBSE's. A short line costs far more in memory than in the file.
const mostPieces = 2_000_000

// settings is the contents of SettingsFile.
type settings struct {
	Class        string `json:"tokenizer_class"`
	Lowercase    bool   `json:"do_lower_case"`
	StripAccents *bool  `json:"strip_accents"` // nil follows Lowercase
	SplitChinese bool   `json:"tokenize_chinese_chars"`
}

// Load reads the tokenizer of a Hugging Face folder.
func Load(folder string) (*Tokenizer, error) {
	s := settings{Class: "BertTokenizer", Lowercase: true, SplitChinese: true}
	if _, err := readJSON(folder, SettingsFile, &s); err != nil {
		return nil, err
	}
	if s.Class != "BertTokenizer" && s.Class != "BertTokenizerFast" {
		return nil, fmt.Errorf("its tokenizer is a %s; choose a model with BERT's WordPiece tokenizer", s.Class)
	}
	var added map[string]int
	if _, err := readJSON(folder, AddedTokensFile, &added); err != nil {
		return nil, err
	}
	for token := range added {
		if err := requireSpecial(token); err != nil {
			return nil, err
		}
	}
	vocabulary, err := readVocabulary(folder)
	if err != nil {
		return nil, err
	}
	options := Options{Lowercase: s.Lowercase, StripAccents: s.Lowercase, SplitChinese: s.SplitChinese}
	if s.StripAccents != nil {
		options.StripAccents = *s.StripAccents
	}
	return New(vocabulary, options)
}

// Save writes the tokenizer into a folder, for Load and for transformers.
func (t *Tokenizer) Save(folder string) error {
	encoded, err := json.MarshalIndent(settings{
		Class: "BertTokenizer", Lowercase: t.options.Lowercase,
		StripAccents: &t.options.StripAccents, SplitChinese: t.options.SplitChinese,
	}, "", "  ")
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(folder, SettingsFile), encoded, 0o644),
		os.WriteFile(filepath.Join(folder, VocabularyFile), []byte(strings.Join(t.vocabulary, "\n")+"\n"), 0o644),
	)
}

func readVocabulary(folder string) ([]string, error) {
	var p pipeline
	if found, err := readJSON(folder, PipelineFile, &p); err != nil {
		return nil, err
	} else if found {
		return p.vocabulary()
	}
	text, err := bounded.ReadFile(filepath.Join(folder, VocabularyFile), bounded.Vocabulary)
	if err != nil {
		return nil, err
	}
	if bytes.Count(text, []byte("\n")) > mostPieces {
		return nil, fmt.Errorf("%s has over %d pieces; choose a model with a smaller vocabulary", VocabularyFile, mostPieces)
	}
	// Only a line feed ends a line: bert-base-chinese has U+2028 as a piece.
	lines := strings.ReplaceAll(string(text), "\r\n", "\n")
	return strings.Split(strings.TrimSuffix(lines, "\n"), "\n"), nil
}

// pipeline is the contents of PipelineFile.
type pipeline struct {
	Added []struct {
		Content string `json:"content"`
	} `json:"added_tokens"`
	Model struct {
		Type       string          `json:"type"` // absent from old files
		Vocabulary json.RawMessage `json:"vocab"`
	} `json:"model"`
}

func (p pipeline) vocabulary() ([]string, error) {
	var ids map[string]uint
	if p.Model.Type != "" && p.Model.Type != "WordPiece" || json.Unmarshal(p.Model.Vocabulary, &ids) != nil {
		return nil, fmt.Errorf("%s holds no WordPiece vocabulary; choose a model with BERT's tokenizer", PipelineFile)
	}
	for _, token := range p.Added {
		if err := requireSpecial(token.Content); err != nil {
			return nil, err
		}
	}
	// A piece that was listed twice leaves a gap in the ids.
	vocabulary := make([]string, 2*len(ids))
	size := uint(0)
	for piece, id := range ids {
		if id >= uint(len(vocabulary)) {
			return nil, fmt.Errorf("%s is damaged: it has %d pieces, and one with the id %d", PipelineFile, len(ids), id)
		}
		vocabulary[id], size = piece, max(size, id+1)
	}
	return vocabulary[:size], nil
}

func requireSpecial(token string) error {
	if !slices.Contains(specialTokens(), token) {
		return fmt.Errorf("its tokenizer has added tokens, such as %q; choose a model with a plain WordPiece vocabulary", token)
	}
	return nil
}

func readJSON(folder, name string, into any) (found bool, err error) {
	encoded, err := bounded.ReadFile(filepath.Join(folder, name), bounded.Vocabulary)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err == nil {
		err = json.Unmarshal(encoded, into)
	}
	if err != nil {
		return false, fmt.Errorf("reading %s: %w", name, err)
	}
	return true, nil
}
