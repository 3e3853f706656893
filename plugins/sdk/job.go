package sdk

import (
	"encoding/json"

	"tidings/plugins/sdk/progress"
)

// Document is one text. Only the fields that the plan asked for are filled.
type Document struct {
	Title, Body, Source string
	// Label is the label's polarity, from -1 (most negative) to +1.
	Label float64
	// Revision is an analyst's change to the profit forecast, in percent.
	Revision float64
}

// Text joins the title and the body with a line break. A title that the body
// merely repeats at its start is given once.
func (d Document) Text() string {
	switch {
	case d.Body == "":
		return d.Title
	case len(d.Body) >= len(d.Title) && d.Body[:len(d.Title)] == d.Title:
		return d.Body
	default:
		return d.Title + "\n" + d.Body
	}
}

// Item places a document in a sample.
type Item struct {
	Document int // index into the job's Documents
	DaysAgo  int // calendar days before the sample's day
}

// Sample is what one score is about: one document, or a stock's recent ones, oldest first.
type Sample struct {
	Items []Item
}

// Document returns the index of the sample's one document, under a plan without a Shape.
func (s Sample) Document() int { return s.Items[0].Document }

// Example is a Sample with its answer.
type Example struct {
	Sample
	Day    int     // days since 1970-01-01, or 0 if the text is undated
	Target float64 // the label's polarity, the return or the revision's rank
	Class  int     // index into the job's Classes
}

// Class is one outcome of a classifier. Classes come most negative first, and a
// classifier's score is the mean of Value under its probabilities.
type Class struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"` // from -1 to +1
}

// Job is what fitting and scoring have in common.
type Job struct {
	Params    json.RawMessage // validated, with every default filled in
	Device    string          // the plan's
	Documents []Document
	// Artifact is the model's folder: empty when Fit begins, read-only for Score,
	// and "" for a plugin that does not train.
	Artifact string
	// Cache is a folder that may be emptied between jobs. All plugins share it, so keep to a subfolder.
	Cache string
	// Report tells the user how far the job is. It is never nil inside Serve.
	Report func(Progress)
}

// FitJob asks for a model. Both sets are in time order, and every Train target
// was known before the first Validation sample. Validation is never empty.
type FitJob struct {
	Job
	Seed              int64
	Classes           []Class
	Train, Validation []Example
}

// ScoreJob asks for scores.
type ScoreJob struct {
	Job
	Samples []Sample
	// Embed asks a plugin whose Description says Embeds for each Score's Embedding.
	Embed bool
}

// Score is a plugin's opinion of one sample; higher means better news.
type Score struct {
	Value         float64
	Probabilities []float64 // by class, if the plugin is a classifier
	Abstain       bool      // no opinion: the sample counts as missing, not as zero
	Embedding     []float32 // the vector from which the model drew the score, if the job asked for it
}

// Progress is one report from a running job.
type Progress = progress.Report

// Finding is a table of something learned in a fit.
type Finding struct {
	Title string `json:"title"`
	// Chart hints at how to draw it: ChartLines, ChartBars, ChartCloud, ChartPeriods or "" for a plain table.
	Chart   string   `json:"chart"`
	Labels  []string `json:"labels"` // one for each row
	Columns []Column `json:"columns"`
	// Mark is the label of a row to single out, such as the setting that was chosen.
	Mark string `json:"mark,omitempty"`
	// Note is a sentence or two on how to read the table.
	Note string `json:"note,omitempty"`
	// Warning is a doubt about the whole fit. The host keeps it with the fold, and repeats it with each test of the factor.
	Warning string `json:"warning,omitempty"`
}

// The charts of a Finding. The host follows a finding across folds by its
// Title, so keep a fold's own numbers out of that and put them in the Note.
const (
	ChartLines = "lines" // each column over the labels, in their order
	ChartBars  = "bars"  // the labels are words or other names, and the first column their weights
	ChartCloud = "cloud" // as ChartBars, but drawn as words: sized by the weight's magnitude, coloured by its sign
	// ChartPeriods is a table whose columns are periods, and whose first row counts the texts of each.
	// The host joins the folds' tables, taking each period from the fold that has most of it.
	ChartPeriods = "periods"
)

// Column is a column of a Finding.
type Column struct {
	Name   string    `json:"name"`
	Values []float64 `json:"values"`
}
