package study

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const (
	// DefaultSplit is the first paper's division into training, validation and test.
	DefaultSplit = "4:1:1"
	// DefaultTransferSplit divides a corpus into training and validation, when another is tested.
	DefaultTransferSplit = "9:1"
)

// The orders in which a corpus is split.
const (
	ByTime   = "time"
	Shuffled = "shuffled"
)

// ClassifySpec describes a test of how well a plugin predicts a corpus's labels.
type ClassifySpec struct {
	Model
	Name      string `json:"name,omitempty"`
	Texts     string `json:"texts"`
	TestTexts string `json:"test_texts,omitempty" doc:"Another corpus to test on"`
	Split     string `json:"split,omitempty" doc:"The shares of training, validation and test, such as 4:1:1"`
	Order     string `json:"order,omitempty" doc:"time or shuffled; by default time where there are times"`
	ScoreAll  bool   `json:"score_all,omitempty" doc:"Also score the training and the unlabelled texts, so that they can be reviewed"`
}

// ResultName returns the name given, or else one made of the plugin's and the corpora's.
func (s ClassifySpec) ResultName() string {
	return cmp.Or(s.Name, strings.TrimSuffix(s.Plugin+"-"+s.Texts+"-"+s.TestTexts, "-"))
}

// Check finds the mistakes that need neither the data nor the plugin to see.
func (s ClassifySpec) Check() error {
	_, err := s.completed().shares()
	problems := []error{err, s.check(), CheckName(s.ResultName()), oneOf("order", s.Order, ByTime, Shuffled)}
	switch s.Texts {
	case "":
		problems = append(problems, errors.New("name the labelled corpus with --texts"))
	case s.TestTexts:
		problems = append(problems, errors.New("--test-texts names the training corpus; leave it out to test on a held-out part"))
	}
	return errors.Join(problems...)
}

// completed fills the blanks that do not depend on the data.
func (s ClassifySpec) completed() ClassifySpec {
	if s.TestTexts != "" {
		s.Split = cmp.Or(s.Split, DefaultTransferSplit)
	}
	s.Name, s.Split = s.ResultName(), cmp.Or(s.Split, DefaultSplit)
	return s
}

// shares reads Split as the share of the corpus on each side. With another corpus to test on, the last may be absent.
func (s ClassifySpec) shares() (shares [sides]float64, err error) {
	parts, total := strings.Split(s.Split, ":"), 0.0
	valid := len(parts) == len(shares) || len(parts) == len(shares)-1 && s.TestTexts != ""
	for i := 0; valid && i < len(parts); i++ {
		shares[i], _ = strconv.ParseFloat(parts[i], 64)
		total += shares[i]
		valid = shares[i] > 0 && finite(total)
	}
	if !valid {
		return shares, fmt.Errorf("--split %q should be three positive shares, such as %s, or with --test-texts two, such as %s", s.Split, DefaultSplit, DefaultTransferSplit)
	}
	for i := range shares {
		shares[i] /= total
	}
	return shares, nil
}

// TestCorpus names the corpus that holds the test texts.
func (s ClassifySpec) TestCorpus() string { return cmp.Or(s.TestTexts, s.Texts) }
