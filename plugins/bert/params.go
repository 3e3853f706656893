package main

import (
	"cmp"

	"tidings/plugins/internal/torch"
	"tidings/plugins/internal/train"
)

const (
	chinese = "zh"
	english = "en"

	chineseModel = "google-bert/bert-base-chinese"
	englishModel = "google-bert/bert-base-uncased"
	scratchModel = "scratch"
)

type params struct {
	Model          string  `json:"model" jsonschema:"A Hugging Face name, a checkpoint's folder, or scratch for a very small model that needs no download. Empty means BERT-base for the language."`
	Language       string  `json:"language" enum:"zh,en" jsonschema:"The language of the texts, which picks the model when none is named."`
	ModelDate      string  `json:"model_date" jsonschema:"The last day of text that the model could have seen, as YYYY-MM-DD. Empty means its release date if that is known."`
	Finetune       bool    `json:"finetune" jsonschema:"Train in each fold. Turn it off to score with a model that is already a sentiment classifier."`
	Labels         string  `json:"labels" jsonschema:"Without fine-tuning: the model's labels from most negative to most positive, with commas between. Needed only if their names do not tell."`
	MaxLength      int     `json:"max_length" minimum:"3" maximum:"8192" jsonschema:"Tokens in a window. A longer text is read whole, in several windows."`
	Epochs         int     `json:"epochs" minimum:"0" jsonschema:"The most passes over the training texts. 0 means 3, or 8 from scratch."`
	BatchSize      int     `json:"batch_size" minimum:"1" maximum:"65536" jsonschema:"Texts, or windows of long texts, in each training step."`
	LearningRate   float64 `json:"learning_rate" minimum:"0" jsonschema:"The peak learning rate. 0 means 3e-5 for BERT-base, proportionally more for a narrower model, and 2e-3 from scratch."`
	Warmup         float64 `json:"warmup" minimum:"0" maximum:"1" jsonschema:"The share of steps over which the learning rate rises. It then falls linearly to zero."`
	WeightDecay    float64 `json:"weight_decay" minimum:"0" jsonschema:"AdamW's decay of the dense layers' weights."`
	MaxGradNorm    float64 `json:"max_grad_norm" minimum:"0" jsonschema:"Gradients are clipped to this norm. 0 turns clipping off."`
	ClassWeights   bool    `json:"class_weights" jsonschema:"Weigh the classes equally in the loss, however rare some are."`
	ChecksPerEpoch int     `json:"checks_per_epoch" minimum:"1" jsonschema:"How often the validation loss is measured. The weights of the best check are kept."`
	Patience       int     `json:"patience" minimum:"0" jsonschema:"Stop after this many checks without a better validation loss. 0 never stops early."`
	Precision      string  `json:"precision" enum:"auto,float32" jsonschema:"auto is bfloat16 on a GPU that has it, and float32 elsewhere."`
}

func defaultParams() params {
	return params{
		Language: chinese, Finetune: true, MaxLength: 128, BatchSize: 32, Warmup: 0.1, WeightDecay: 0.01,
		MaxGradNorm: 1, ChecksPerEpoch: 2, Patience: 3, Precision: "auto",
	}
}

func (p params) modelName() string {
	if p.Language == english {
		return cmp.Or(p.Model, englishModel)
	}
	return cmp.Or(p.Model, chineseModel)
}

func (p params) device(name string) (torch.Device, error) {
	device, err := torch.Choose(name)
	device.BFloat16 = device.BFloat16 && p.Precision != "float32"
	device.OneDNN = !device.CUDA && torch.OneDNNIsFaster()
	device.OneThread = p.Model == scratchModel
	return device, err
}

// suited returns the device for a model. One no wider than 128 gains only a quarter from a second core, and more from fitting another fold there.
func suited(device torch.Device, c config) torch.Device {
	device.OneThread = device.OneThread || c.Width <= 128
	return device
}

// trainOptions resolves the settings that depend on the model. Under Adam, the
// usual rule makes the rate inversely proportional to a model's width.
func (p params) trainOptions(width int) train.Options {
	epochs, rate := 3, 3e-5*768/float64(width)
	if p.Model == scratchModel {
		epochs, rate = 8, 2e-3
	}
	return train.Options{
		Epochs: cmp.Or(p.Epochs, epochs), BatchSize: p.BatchSize,
		LearningRate: cmp.Or(p.LearningRate, rate), Warmup: p.Warmup,
		WeightDecay: p.WeightDecay, MaxGradientNorm: p.MaxGradNorm,
		ChecksPerEpoch: p.ChecksPerEpoch, Patience: p.Patience,
	}
}
