package study

import (
	"cmp"
	"encoding/json"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"tidings/core/store"
	"tidings/core/tally"
)

// Record says how a run's factor was made.
type Record struct {
	Name string `json:"name"`
	Identity
	// Spec has every default filled in; running it again repeats the run.
	Spec      Spec         `json:"spec"`
	Blend     *BlendSpec   `json:"blend,omitempty" doc:"Set if the factor is a blend of others"`
	Seed      int64        `json:"seed"`
	DataHash  string       `json:"data_sha256" doc:"Of the texts, labels, prices and trading days that the run read"`
	Labels    string       `json:"labels,omitempty" doc:"How the labels that it used were read, and when they counted as known"`
	Revisions tally.Counts `json:"revisions,omitempty" doc:"How many reports got their revision from each source"`
	Import    int64        `json:"import" doc:"The latest import of its prices, calendar or texts when it ran"`
	Tidings   string       `json:"tidings_version"`
	Synthetic bool         `json:"synthetic"`
	Started   time.Time    `json:"started"`
	Seconds   float64      `json:"seconds"`
	Folds     int          `json:"folds" doc:"Folds with a model; 0 for a plugin that does not train"`
	Reused    int          `json:"reused" doc:"Folds whose model was already stored"`
	Schedule  []Fold       `json:"schedule"`
	Samples   int          `json:"samples" doc:"Out-of-sample scores in the factor"`
	Scored    int          `json:"scored" doc:"Samples that the plugin had to score; the others were stored or repeated"`
	First     string       `json:"first" doc:"The first day with a factor value"`
	Last      string       `json:"last"`
	Values    int          `json:"values"`
	LeftOut   tally.Counts `json:"left_out"`

	FirstStarted time.Time `json:"first_started,omitzero" doc:"Set if it has since been brought up to date"`

	Sweep     *Sweep `json:"sweep,omitempty"`
	SettingOf string `json:"setting_of,omitempty" doc:"The sweep of which this run is one setting"`
	SeedOf    string `json:"seed_of,omitempty" doc:"The run of whose seeds this is one"`

	Deleted  bool     `json:"deleted,omitempty" doc:"Its factor was deleted. The record stays, since it still counts as tried"`
	MadeFrom []string `json:"made_from,omitempty" doc:"A blend's members as they were named then, if one has been renamed since"`
}

// ImportPlugin stands for the plugin in the record of an imported factor, which is stored only once that is deleted.
const ImportPlugin = "import"

// ImportRecord returns the little that there is to record of an imported factor.
func ImportRecord(name string) Record {
	return Record{Name: name, Identity: Identity{Plugin: ImportPlugin}}
}

// IsPart reports whether the run is a setting or a seed of another, and so is left out of lists.
func (r Record) IsPart() bool { return r.SettingOf != "" || r.SeedOf != "" }

const reasonSkipped = "folds skipped"

func (r *Record) addFold(fold Fold) {
	r.Schedule = append(r.Schedule, fold)
	switch {
	case fold.Skipped != "":
		r.LeftOut.Add(reasonSkipped, 1)
	case fold.Reused:
		r.Folds, r.Reused = r.Folds+1, r.Reused+1
	case fold.Fit != "":
		r.Folds++
	}
}

// Identity is everything but the data on which a plugin's scores depend.
type Identity struct {
	Plugin    string          `json:"plugin"`
	Version   string          `json:"plugin_version"`
	Binary    string          `json:"plugin_sha256"`
	Params    json.RawMessage `json:"params"`
	Device    string          `json:"device"`
	Precision string          `json:"precision"`
	Outside   []Outside       `json:"outside"`
}

// Outside is knowledge that does not come from a fold's own past.
type Outside struct {
	Kind   string `json:"kind"`
	Name   string `json:"name"`
	Date   string `json:"date,omitempty" doc:"The last day it could have seen, if known"`
	Digest string `json:"sha256,omitempty"`
}

// String names the knowledge and its date.
func (o Outside) String() string {
	if o.Date == "" {
		return fmt.Sprintf("%s %s, undated", o.Kind, o.Name)
	}
	return fmt.Sprintf("%s %s, dated %s", o.Kind, o.Name, o.Date)
}

// Hindsight says what part of the period from..to the run's outside knowledge
// could have seen. It is empty if all of that knowledge is older.
func (r Record) Hindsight(from, to string) string {
	var names []string
	seen := ""
	for _, o := range r.Outside {
		if date := cmp.Or(o.Date, to); date >= from {
			names, seen = append(names, o.String()), max(seen, date)
		}
	}
	if names == nil {
		return ""
	}
	period := "the whole period"
	if seen < to {
		period = "the period up to " + seen
	}
	return fmt.Sprintf("%s rests on outside knowledge that could have seen %s: %s.", r.Name, period, strings.Join(names, "; "))
}

// Doubts sums up the warnings of the folds that begin by a date. It is empty if there are none.
func (r Record) Doubts(until string) string {
	const mostQuoted = 3
	var quoted []string
	doubted, folds := 0, 0
	for _, fold := range r.Schedule {
		if fold.TestFrom > until {
			break
		}
		if folds++; fold.Warning == "" {
			continue
		}
		if doubted++; doubted <= mostQuoted {
			quoted = append(quoted, fmt.Sprintf("From %s: %s", fold.TestFrom, fold.Warning))
		}
	}
	if doubted == 0 {
		return ""
	}
	return fmt.Sprintf("%s doubts its own model in %d of %d folds. %s", r.Name, doubted, folds, strings.Join(quoted, " "))
}

// Fold records one step of the walk forward. Dates are YYYY-MM-DD.
type Fold struct {
	Number     int          `json:"number"`
	TestFrom   string       `json:"test_from" doc:"The cut-off: every target was known before this day"`
	TestTo     string       `json:"test_to"`
	Train      int          `json:"train"`
	Validation int          `json:"validation"`
	Test       int          `json:"test"`
	Fit        string       `json:"fit,omitempty" doc:"The folder under artifacts"`
	MoreFits   []string     `json:"more_fits,omitempty" doc:"Those of the seeds after the first"`
	Reused     bool         `json:"reused"`
	Seconds    float64      `json:"seconds" doc:"What the fit took when it was made"`
	Skipped    string       `json:"skipped,omitempty" doc:"Why the fold has no model"`
	Warning    string       `json:"warning,omitempty" doc:"The plugin's doubt about this fit"`
	LeftOut    tally.Counts `json:"left_out,omitempty"`

	// The days of the first and last samples that train and validate, before any cap. Undated samples have none.
	TrainFrom      string `json:"train_from,omitempty"`
	TrainTo        string `json:"train_to,omitempty"`
	ValidationFrom string `json:"validation_from,omitempty"`
	ValidationTo   string `json:"validation_to,omitempty"`
}

// Purged counts the samples dropped so that training cannot see validation, and so that neither can see the test.
func (f Fold) Purged() (beforeValidation, beforeTest int) {
	return f.LeftOut.Of(reasonUnknownAtValidation) + f.LeftOut.Of(reasonReachesBack), f.LeftOut.Of(reasonUnknownAtCutoff)
}

// Fits lists the fold's fits, one for each seed.
func (f Fold) Fits() []string { return append([]string{f.Fit}, f.MoreFits...) }

// RecordOf returns the record behind a factor, or nil if it was imported.
func RecordOf(factor store.FactorInfo) (*Record, error) {
	var record *Record
	if factor.Run == nil {
		return record, nil
	}
	err := json.Unmarshal(factor.Run, &record)
	return record, err
}

// Version names this build of Tidings and its Go toolchain.
func Version() string {
	version := "unknown"
	if info, ok := debug.ReadBuildInfo(); ok {
		version = info.Main.Version
	}
	return version + " " + runtime.Version()
}
