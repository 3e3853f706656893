package main

import (
	"encoding/json"
	"fmt"
	"math"

	"tidings/plugins/internal/embedding"
	"tidings/plugins/internal/torch"
	"tidings/plugins/internal/train"
	"tidings/plugins/sdk"
)

const (
	sigmoidScorer = "sigmoid"
	tanhScorer    = "tanh"
)

type params struct {
	Days     int     `json:"days" minimum:"1" maximum:"366" jsonschema:"Calendar days of news in a sample."`
	PerDay   int     `json:"per_day" minimum:"1" jsonschema:"The most news items of one day; the latest stay."`
	MaxWords int     `json:"max_words" minimum:"1" jsonschema:"Known words read from each item; the rest is cut."`
	Classes  int     `json:"classes" minimum:"2" maximum:"3" jsonschema:"2 is down and up. 3 adds a flat class between down_cut and up_cut."`
	DownCut  float64 `json:"down_cut" jsonschema:"With three classes, the return up to which a stock is down."`
	UpCut    float64 `json:"up_cut" jsonschema:"With three classes, the return above which a stock is up."`

	WordAttention  bool    `json:"word_attention" jsonschema:"Weigh the words of an item. Off takes their mean."`
	NewsAttention  bool    `json:"news_attention" jsonschema:"Weigh the items of a day. Off takes their mean."`
	TimeAttention  bool    `json:"time_attention" jsonschema:"Weigh the days that have news. Off takes their mean."`
	Scorer         string  `json:"scorer" enum:"tanh,sigmoid" jsonschema:"sigmoid is the paper's, under which a word or item weighs at most 2.7 times another. tanh has no such limit."`
	AttentionWidth int     `json:"attention_width" minimum:"1" maximum:"4096" jsonschema:"The width of the tanh scorer's hidden layer."`
	Hidden         int     `json:"hidden" minimum:"1" maximum:"4096" jsonschema:"The width of the GRU in each direction, and of the classifier's hidden layer."`
	Dropout        float64 `json:"dropout" minimum:"0" maximum:"0.9" jsonschema:"Dropout on the news vectors and on the classifier's input."`

	embedding.Params
	Finetune bool `json:"finetune" jsonschema:"Train the word vectors further with the network. Off keeps them frozen."`

	Epochs       int     `json:"epochs" minimum:"1" jsonschema:"The most passes over the training samples."`
	BatchSize    int     `json:"batch_size" minimum:"1" maximum:"65536" jsonschema:"Samples in each training step."`
	Neighbours   int     `json:"neighbours" minimum:"1" jsonschema:"Consecutive days of one stock that stay together in a batch and share their news. 1 shuffles fully."`
	LearningRate float64 `json:"learning_rate" minimum:"0.000001" jsonschema:"AdamW's peak rate, which then falls linearly to zero."`
	WeightDecay  float64 `json:"weight_decay" minimum:"0" jsonschema:"AdamW's decay of the weights, apart from word vectors and biases."`
	ClassWeights bool    `json:"class_weights" jsonschema:"Weigh the classes equally in the loss."`
	Patience     int     `json:"patience" minimum:"0" jsonschema:"Stop after this many checks, two to an epoch, without a better validation loss. 0 never stops early."`
	SelfPaced    bool    `json:"self_paced" jsonschema:"Begin with the easy samples: each weighs max(0, 1 - loss/pace)."`
	FirstPace    float64 `json:"first_pace" minimum:"1.01" jsonschema:"The pace at the first step, as a multiple of the loss of a blind guess."`
	LastPace     float64 `json:"last_pace" minimum:"1.01" jsonschema:"The pace at the last step, in the same unit."`
}

func defaultParams() params {
	return params{
		Days: 10, PerDay: 5, MaxWords: 64, Classes: 2, DownCut: -0.0041, UpCut: 0.0087,
		WordAttention: true, NewsAttention: true, TimeAttention: true,
		Scorer: tanhScorer, AttentionWidth: 32, Hidden: 64, Dropout: 0.1,
		Params: embedding.Defaults(),
		Epochs: 10, BatchSize: 128, Neighbours: 8, LearningRate: 1e-3, WeightDecay: 0.01, ClassWeights: true, Patience: 4,
		FirstPace: 2, LastPace: 10,
	}
}

func presets() []sdk.Preset {
	return []sdk.Preset{
		{
			Name: "paper", Summary: "Huatai's network: 10 days of 5 items, and sigmoid attention",
			Params: json.RawMessage(`{"scorer":"sigmoid"}`),
		},
		{
			Name: "small", Summary: "A narrow network that trains in seconds on a CPU",
			Params: json.RawMessage(`{"width":32,"hidden":16,"attention_width":16,"max_words":32,"min_documents":3,` +
				`"epochs":4,"learning_rate":0.003}`),
		},
	}
}

// decode reads what a plan and a job have in common, and refuses parameters that contradict each other.
func decode(encoded json.RawMessage, deviceName string) (params, torch.Device, error) {
	p, err := sdk.Decode[params](encoded)
	if err == nil {
		err = p.validate()
	}
	if err != nil {
		return p, torch.Device{}, err
	}
	device, err := torch.Choose(deviceName)
	// The operations are too small to gain from bfloat16 or from a second core.
	device.BFloat16, device.OneThread = false, true
	return p, device, err
}

func (p params) validate() error {
	switch {
	case p.Classes == 3 && p.DownCut >= p.UpCut:
		return fmt.Errorf("down_cut is %g and up_cut %g; make down_cut the lower", p.DownCut, p.UpCut)
	case p.SelfPaced && p.FirstPace > p.LastPace:
		return fmt.Errorf("first_pace is %g and last_pace %g; the pace must not fall", p.FirstPace, p.LastPace)
	}
	return nil
}

func (p params) trainOptions(classes int) train.Options {
	o := train.Options{
		Epochs: p.Epochs, BatchSize: p.BatchSize, Neighbours: p.Neighbours, LearningRate: p.LearningRate, Warmup: 0.05,
		WeightDecay: p.WeightDecay, MaxGradientNorm: 1, ChecksPerEpoch: 2, Patience: p.Patience,
	}
	if p.SelfPaced {
		blindLoss := math.Log(float64(classes))
		o.FirstPace, o.LastPace = p.FirstPace*blindLoss, p.LastPace*blindLoss
	}
	return o
}
