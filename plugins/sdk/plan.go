package sdk

// Plan tells the host, in the host's vocabulary, how to feed a plugin and what
// to do with its scores. A study may override Target, Trade and Aggregation.
type Plan struct {
	// Fields are the parts of a document that the plugin reads; the rest arrive empty.
	Fields []Field `json:"fields"`
	// DropTitlesWith leaves out each document whose title holds one of these strings.
	DropTitlesWith []string `json:"drop_titles_with,omitempty"`
	// Reports says that the documents are analyst reports. The host then gives each report once, and
	// without its forecast sentences, as it also does for the Revision field and the RevisionTarget.
	Reports     bool        `json:"reports,omitempty"`
	Shape       Shape       `json:"shape"`
	Target      Target      `json:"target"`
	Trade       Trade       `json:"trade"`
	Aggregation Aggregation `json:"aggregation"`
	// Device and Precision are what the jobs will really use, such as "cuda" and
	// "bfloat16". Empty means the CPU and float64.
	Device    string `json:"device"`
	Precision string `json:"precision"`
	// OneCore says that a job keeps only one core busy. The host may then start the program
	// several times, to fit folds side by side.
	OneCore bool `json:"one_core,omitempty"`
	// Outside lists the knowledge that does not come from the fold's own data.
	Outside []Resource `json:"outside,omitempty"`
}

// Field is a part of a document.
type Field string

// The fields. A plugin that asks for Label scores with it, so the host
// accepts only labels whose time of becoming known the user has stated. One
// that asks for Revision gets only the reports that have one.
const (
	Title    Field = "title"
	Body     Field = "body"
	Source   Field = "source"
	Label    Field = "label"
	Revision Field = "revision"
)

// Shape says what a sample is. The zero Shape is one document. Otherwise a
// sample is one stock's documents of the last Days calendar days, on each
// trading day that has any, keeping the latest PerDay of each day.
type Shape struct {
	Days   int `json:"days"`
	PerDay int `json:"per_day"`
}

// Target is what a Learner is trained to predict.
type Target struct {
	Kind TargetKind `json:"kind"`
	// Horizon is the length of a forward return, in trading days.
	Horizon int `json:"horizon"`
	// Before and After widen a return around publication by that many trading days on each side.
	Before int `json:"before,omitempty"`
	After  int `json:"after,omitempty"`
	// Raw leaves the market's part in a return around publication.
	Raw bool `json:"raw,omitempty"`
	// Cuts are the rising returns that separate the classes; none means up and down.
	Cuts []float64 `json:"cuts,omitempty"`
}

// TargetKind names a Target.
type TargetKind string

// The targets. A forward return starts at the execution price and is taken in
// excess of the equal-weight market. A return around publication runs from the
// last close before the text to the first close after it, less the stock's beta
// times the market's return; it overlaps the text, so it can only be trained on.
// A revision is given as its rank among the fold's training revisions, between -1
// and 1 with no change at 0; its classes are cut, kept and raised.
const (
	NoTarget      TargetKind = ""       // nothing is trained
	LabelTarget   TargetKind = "label"  // the document's label
	ReturnTarget  TargetKind = "return" // the forward return
	LabelOrReturn TargetKind = "auto"   // labels if the first fold has any, else forward returns

	PublicationTarget  TargetKind = "publication"      // the return around publication
	LabelOrPublication TargetKind = "auto-publication" // labels if the first fold has any, else that return

	RevisionTarget TargetKind = "revision" // the analyst's change to the profit forecast
)

// Trade is when the factor dated T is traded.
type Trade string

// The trade timings. The zero Trade is NextClose.
const (
	NextClose Trade = "next-close"
	NextOpen  Trade = "next-open"
	SameClose Trade = "same-close" // with the text cut off before that close
)

// Aggregation turns a stock's scores of the last Days calendar days into its factor value.
type Aggregation struct {
	Kind AggregationKind `json:"kind"`
	Days int             `json:"days"`
}

// AggregationKind names an Aggregation.
type AggregationKind string

// The aggregations.
const (
	DecayedSum AggregationKind = "decayed-sum" // a score d days old weighs (Days-d)/Days
	Mean       AggregationKind = "mean"
	SameDay    AggregationKind = "none" // the mean of that trading day's own scores
	// LatestPerBroker is the mean of each broker's latest score, weighted as in DecayedSum.
	LatestPerBroker AggregationKind = "latest-per-broker"
)

// Resource is a checkpoint, lexicon or other outside knowledge. The contents of
// its Files are part of every cache key.
type Resource struct {
	Kind  string   `json:"kind"`
	Name  string   `json:"name"`
	Files []string `json:"files,omitempty"`
	// Date is the last day it could have seen, YYYY-MM-DD, or empty if unknown.
	Date string `json:"date,omitempty"`
}
