package study

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/tally"
	"tidings/plugins/sdk"
)

const (
	// validationShare is the latest part of a fold's examples that validates.
	validationShare = 0.2
	// A fit needs minTrain samples, and is doubted below fewTrain.
	minTrain, fewTrain = 20, 200
	maxClasses         = store.MaxClasses
)

// Why a fold purges a sample.
const (
	reasonUnknownAtValidation = "targets not known when validation begins"
	reasonReachesBack         = "validation targets that reach back into training"
	reasonUnknownAtCutoff     = "targets not known at the cut-off"
)

// period is one fold's days: it trains on trainFrom <= day < cutoff and scores cutoff <= day < end.
type period struct {
	trainFrom, cutoff, end market.Date
}

// fold starts the record of the period, whose test ends with the last trading day at the latest.
func (p period) fold(number int, last market.Date) Fold {
	return Fold{Number: number, TestFrom: p.cutoff.String(), TestTo: min(p.end-1, last).String()}
}

// firstAndLastDay passes over the undated examples.
func firstAndLastDay(examples []example) (from, to string) {
	dated := between(examples, undated+1, market.Never)
	if len(dated) == 0 {
		return "", ""
	}
	return dated[0].day.String(), dated[len(dated)-1].day.String()
}

// schedule counts folds forward from start until the last trading day, so that
// more data only ever adds folds.
func schedule(start market.Date, trainMonths, testMonths int, last market.Date) []period {
	var periods []period
	for months := 0; start.AddMonths(months+trainMonths) <= last; months += testMonths {
		periods = append(periods, period{
			trainFrom: start.AddMonths(months),
			cutoff:    start.AddMonths(months + trainMonths),
			end:       start.AddMonths(months + trainMonths + testMonths),
		})
	}
	return periods
}

// between returns the part of a list in time order with from <= day < to.
func between[T datedItem](list []T, from, to market.Date) []T {
	search := func(day market.Date) int {
		i, _ := slices.BinarySearchFunc(list, day, func(item T, day market.Date) int { return cmp.Compare(item.when(), day) })
		return i
	}
	return list[search(from):search(to)]
}

// datedItem is what counts from a day.
type datedItem interface{ when() market.Date }

func (s sample) when() market.Date { return s.day }
func (t *text) when() market.Date  { return t.arrival.Day }

// trainingSet is what one fit learns from.
type trainingSet struct {
	classes           []sdk.Class
	train, validation []example
}

// purgedSplit divides the examples that were known before the cut-off. The
// latest days validate; an earlier example trains only if its target was known
// before the first of those days, and a later one validates only if its target begins no earlier.
func purgedSplit(examples []example, p period, leftOut *tally.Counts) (train, validation []example) {
	unknownOn := func(day market.Date) func(example) bool {
		return func(e example) bool { return e.known != undated && e.known >= day }
	}
	purge := func(list []example, reason string, goes func(example) bool) []example {
		kept := slices.DeleteFunc(list, goes)
		leftOut.Add(reason, len(list)-len(kept))
		return slices.Clip(kept)
	}
	usable := purge(slices.Clone(between(examples, p.trainFrom, p.cutoff)), reasonUnknownAtCutoff, unknownOn(p.cutoff))
	if len(usable) == 0 {
		return nil, nil
	}
	boundary := dayBoundary(usable, int(float64(len(usable))*(1-validationShare)))
	begins := usable[boundary].day
	validation = purge(usable[boundary:], reasonReachesBack, func(e example) bool { return e.since < begins })
	return purge(usable[:boundary], reasonUnknownAtValidation, unknownOn(begins)), validation
}

// dayBoundary moves position i back to the first item of its day. Undated items have no day to keep together.
func dayBoundary[T datedItem](list []T, i int) int {
	for i > 0 && i < len(list) && list[i].when() != undated && list[i-1].when() == list[i].when() {
		i--
	}
	return i
}

// newTrainingSet caps the examples and gives them their classes.
func newTrainingSet(train, validation []example, classify classifier, choice Model, leftOut *tally.Counts) (trainingSet, error) {
	if choice.MaxTrain > 0 {
		before := len(train) + len(validation)
		train = draw(train, choice.MaxTrain, choice.Seed)
		validation = draw(validation, max(int(float64(choice.MaxTrain)*validationShare/(1-validationShare)), 1), choice.Seed)
		leftOut.Add("samples over the training cap", before-len(train)-len(validation))
	}
	if len(train) < minTrain {
		return trainingSet{}, fmt.Errorf("%w: %d training samples, and a fit needs %d", sdk.ErrUnfit, len(train), minTrain)
	}
	classes, classOf := classify(train)
	if len(classes) > maxClasses {
		return trainingSet{}, fmt.Errorf("the labels take %d values, and a classifier takes at most %d; group them, or train on --target return", len(classes), maxClasses)
	}
	set := trainingSet{classes, withClasses(train, classOf), withClasses(validation, classOf)}
	leftOut.Add("validation labels that training lacks", len(validation)-len(set.validation))
	seen := map[int]bool{}
	for i := 0; i < len(set.train) && len(seen) < len(classes); i++ {
		seen[set.train[i].class] = true
	}
	switch {
	case len(seen) < max(len(classes), 2):
		return set, fmt.Errorf("%w: the training samples fall in only %d of at least %d classes", sdk.ErrUnfit, len(seen), max(len(classes), 2))
	case len(set.validation) == 0:
		return set, fmt.Errorf("%w: no sample is left for validation", sdk.ErrUnfit)
	}
	return set, nil
}

// withClasses returns a copy of the examples that have a class.
func withClasses(examples []example, classOf func(float64) int) []example {
	classed := make([]example, 0, len(examples))
	for _, e := range examples {
		if e.class = classOf(e.target); e.class >= 0 {
			classed = append(classed, e)
		}
	}
	return classed
}

// draw keeps n examples, in order, chosen by a hash of the seed, their day and their content.
func draw(examples []example, n int, seed int64) []example {
	if len(examples) <= n {
		return examples
	}
	lots, ofSeed := make([]corpus.Digest, len(examples)), strconv.FormatInt(seed, 10)
	market.EachRow(0, len(examples), func(parts *corpus.Parts, i int) {
		var day [12]byte
		e := examples[i]
		*parts = (*parts)[:0].And(ofSeed).And(string(e.key[:])).And(string(strconv.AppendInt(day[:0], int64(e.day), 10))).And(e.latest().Ticker)
		lots[i] = parts.Digest()
	})
	drawn := make([]example, n)
	for i, place := range lowest(lots, n) {
		drawn[i] = examples[place]
	}
	return drawn
}

// lowest returns the rising positions of the n lowest lots. The earlier wins a tie.
func lowest(lots []corpus.Digest, n int) (places []int) {
	// Lots are spread evenly, so their first byte rules out most of them without sorting.
	var counts [256]int
	for _, lot := range lots {
		counts[lot[0]]++
	}
	highest := 0
	for within := counts[0]; within < n; within += counts[highest] {
		highest++
	}
	for i, lot := range lots {
		if int(lot[0]) <= highest {
			places = append(places, i)
		}
	}
	slices.SortFunc(places, func(a, b int) int { return cmp.Or(lots[a].Compare(lots[b]), a-b) })
	slices.Sort(places[:n])
	return places[:n]
}
