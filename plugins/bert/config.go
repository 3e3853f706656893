package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"tidings/plugins/internal/bounded"
	"tidings/plugins/internal/torch"
)

const configFile = "config.json"

// Limits on what a config.json may ask for before the weights bear it out. BERT-large has 24 layers of width 1,024.
const mostLayers, widest = 256, 4096

// config is a checkpoint's config.json, as far as BERT needs it.
type config struct {
	ModelType        string   `json:"model_type"`
	Architectures    []string `json:"architectures"`
	VocabularySize   int      `json:"vocab_size"`
	Width            int      `json:"hidden_size"`
	Layers           int      `json:"num_hidden_layers"`
	Heads            int      `json:"num_attention_heads"`
	InnerWidth       int      `json:"intermediate_size"`
	Positions        int      `json:"max_position_embeddings"`
	Segments         int      `json:"type_vocab_size"`
	Activation       string   `json:"hidden_act"`
	NormEpsilon      float64  `json:"layer_norm_eps"`
	InitialSpread    float64  `json:"initializer_range"`
	Dropout          float64  `json:"hidden_dropout_prob"`
	AttentionDropout float64  `json:"attention_probs_dropout_prob"`
	HeadDropout      *float64 `json:"classifier_dropout"` // nil follows Dropout
	PositionKind     string   `json:"position_embedding_type"`
	IsDecoder        bool     `json:"is_decoder"`

	Problem    string         `json:"problem_type,omitempty"`
	LabelNames map[int]string `json:"id2label,omitempty"`
	LabelIDs   any            `json:"label2id,omitempty"` // for transformers alone
	// LabelValues is ours: each label's worth in a score.
	LabelValues []float64 `json:"label_values,omitempty"`
}

// baseConfig has what transformers assumes for a key that a file leaves out.
func baseConfig() config {
	return config{
		ModelType: "bert", VocabularySize: 30522, Width: 768, Layers: 12, Heads: 12, InnerWidth: 3072,
		Positions: 512, Segments: 2, Activation: "gelu", NormEpsilon: 1e-12, InitialSpread: 0.02,
		Dropout: 0.1, AttentionDropout: 0.1, PositionKind: "absolute",
	}
}

func readConfig(path string) (config, error) {
	encoded, err := bounded.ReadFile(path, bounded.Settings)
	if err != nil {
		return config{}, err
	}
	c := baseConfig()
	// Another architecture may give a key another type, and its name is the better message.
	if err := json.Unmarshal(encoded, &c); err != nil && c.ModelType == "bert" {
		return config{}, fmt.Errorf("reading %s: %w", configFile, err)
	}
	return c, c.validate()
}

func (c config) validate() error {
	const fix = `choose a BERT encoder ("model_type": "bert"), such as ` + chineseModel + " or " + englishModel
	switch {
	case c.ModelType != "bert":
		return fmt.Errorf("its architecture is %s, not BERT; %s", c.ModelType, fix)
	case c.IsDecoder:
		return errors.New("it is a decoder; " + fix)
	case c.PositionKind != "absolute":
		return fmt.Errorf("its positions are %s, not absolute; %s", c.PositionKind, fix)
	case c.activation() == nil:
		return fmt.Errorf("its activation is %s, not GELU or ReLU; %s", c.Activation, fix)
	case min(c.VocabularySize, c.Width, c.Layers, c.Heads, c.InnerWidth, c.Segments) < 1,
		c.Positions < 3, c.Width%c.Heads != 0,
		min(c.Dropout, c.AttentionDropout, c.headDropout()) < 0, max(c.Dropout, c.AttentionDropout, c.headDropout()) >= 1:
		return fmt.Errorf("its %s has impossible sizes or dropout rates; restore the original file", configFile)
	case c.Layers > mostLayers, c.Width > widest:
		return fmt.Errorf("it has %d layers of width %d, over the limit of %d and %d; choose a smaller model", c.Layers, c.Width, mostLayers, widest)
	}
	return nil
}

func (c config) write(path string) error {
	encoded, err := json.MarshalIndent(c, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, encoded, 0o644)
}

func (c config) activation() func(torch.Tensor) torch.Tensor {
	switch c.Activation {
	case "gelu":
		return torch.Tensor.GELU
	case "gelu_new", "gelu_pytorch_tanh":
		return torch.Tensor.TanhGELU
	case "relu":
		return torch.Tensor.ReLU
	default:
		return nil
	}
}

func (c config) headDropout() float64 {
	if c.HeadDropout != nil {
		return *c.HeadDropout
	}
	return c.Dropout
}
