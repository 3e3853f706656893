package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"tidings/plugins/internal/hub"
	"tidings/plugins/internal/hub/weights"
	"tidings/plugins/internal/wordpiece"
)

// source is a checkpoint whose files are on this machine, with all but its weights read.
type source struct {
	name        string
	config      config
	tokenizer   *wordpiece.Tokenizer
	files       []string
	weightsFile string
}

// checkpoint is a model in memory. Its weights are named as in BertForSequenceClassification.
type checkpoint struct {
	name      string
	config    config
	tokenizer *wordpiece.Tokenizer
	weights   weights.Set
}

func modelError(name string, cause error) error { return fmt.Errorf("model %s: %w", name, cause) }

// locate finds or downloads a checkpoint, by name or folder.
func locate(ctx context.Context, client hub.Client, name string) (source, error) {
	s := source{name: name}
	model, err := client.Open(name)
	if err == nil {
		err = s.fetch(ctx, model)
	}
	if errors.Is(err, hub.ErrNoFile) {
		err = fmt.Errorf("%w; name a whole Hugging Face checkpoint, with its configuration, vocabulary and weights", err)
	}
	if err != nil {
		return source{}, modelError(name, err)
	}
	return s, nil
}

// fetch leaves the weights for last, so that an unusable model costs no long download.
func (s *source) fetch(ctx context.Context, model hub.Model) error {
	configPath, err := model.File(ctx, configFile)
	if err != nil {
		return err
	}
	if s.config, err = readConfig(configPath); err != nil {
		return err
	}
	vocabularyPath, err := model.File(ctx, wordpiece.PipelineFile, wordpiece.VocabularyFile)
	if err != nil {
		return err
	}
	s.files = []string{configPath, vocabularyPath}
	for _, optional := range []string{wordpiece.SettingsFile, wordpiece.AddedTokensFile} {
		if path, err := model.File(ctx, optional); err == nil {
			s.files = append(s.files, path)
		} else if !errors.Is(err, hub.ErrNoFile) {
			return err
		}
	}
	if s.tokenizer, err = wordpiece.Load(filepath.Dir(configPath)); err != nil {
		return err
	}
	if s.tokenizer.Size() > s.config.VocabularySize {
		return fmt.Errorf("its tokenizer has %d pieces but its weights have %d; restore the model's own vocabulary",
			s.tokenizer.Size(), s.config.VocabularySize)
	}
	s.weightsFile, err = model.File(ctx, weights.SafetensorsFile, weights.PickleFile)
	s.files = append(s.files, s.weightsFile)
	return err
}

// load reads a checkpoint, by name or folder.
func load(ctx context.Context, client hub.Client, name string) (checkpoint, error) {
	s, err := locate(ctx, client, name)
	if err != nil {
		return checkpoint{}, err
	}
	return s.read()
}

func (s source) read() (checkpoint, error) {
	stored, err := weights.Read(s.weightsFile)
	if err != nil {
		return checkpoint{}, modelError(s.name, err)
	}
	c := checkpoint{name: s.name, config: s.config, tokenizer: s.tokenizer, weights: weights.Set{}}
	for storedName, array := range stored {
		c.weights[modernName(storedName)] = array
	}
	return c, nil
}

// modernName renames the weights of a bare encoder, and those of the first checkpoints.
func modernName(name string) string {
	switch part, _, _ := strings.Cut(name, "."); part {
	case "embeddings", "encoder", "pooler":
		name = "bert." + name
	}
	name = strings.Replace(name, "LayerNorm.gamma", "LayerNorm.weight", 1)
	return strings.Replace(name, "LayerNorm.beta", "LayerNorm.bias", 1)
}

// newScratch returns a very small model with no weights yet, and the vocabulary of texts.
func newScratch(texts []string, maxLength int) (checkpoint, error) {
	tokenizer, err := wordpiece.Learn(texts, 8000)
	if err != nil {
		return checkpoint{}, err
	}
	c := baseConfig()
	c.VocabularySize, c.Positions = tokenizer.Size(), maxLength
	c.Layers, c.Width, c.Heads, c.InnerWidth = 2, 32, 2, 64
	c.InitialSpread = 0.1 // BERT-base's 0.02 leaves so narrow a model on a plateau with many seeds
	return checkpoint{name: scratchModel, config: c, tokenizer: tokenizer}, nil
}

// save writes an ordinary Hugging Face folder.
func (c checkpoint) save(folder string) error {
	return errors.Join(
		c.config.write(filepath.Join(folder, configFile)),
		c.tokenizer.Save(folder),
		c.weights.Write(filepath.Join(folder, weights.SafetensorsFile)),
	)
}

// releaseDate is the date on the archive in which Google published a model, or "" for any other model.
func releaseDate(name string) string {
	switch name = strings.TrimPrefix(name, "google-bert/"); {
	case name == "bert-base-uncased", name == "bert-large-uncased":
		return "2018-10-18"
	case name == "bert-base-chinese":
		return "2018-11-03"
	case strings.HasPrefix(name, "google/bert_uncased_L-"):
		return "2020-02-20"
	default:
		return ""
	}
}
