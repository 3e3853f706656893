package forecast

// A verdict is how much of a forecast a sentence holds.
type verdict uint8

const (
	nothing verdict = iota
	words           // a direction, a target price, figures that carry on
	figures         // the analyst's forecast figures
)

// clause is what the words so far say about the next figures. A bracket gets a
// copy, so nothing said inside it outlives it.
type clause struct {
	// What the figures measure.
	metric metric
	gap    int   // unknown characters since the metric; see slack
	named  bool  // the metric is in this clause
	joined bool  // 和 followed the metric
	stated years // in this clause, and not yet given to figures
	growth bool  // they are year on year
	versus bool  // they are against the last forecast
	period bool  // they are for part of a year
	aside  bool  // they are a segment's

	// What is done to them.
	act    action
	acted  years // what act applies to
	leads  bool  // act came before the metric
	opens  bool  // act opens the clause, so its subject is the analyst
	shared act   // the first verb of "维持2025年并新增2026年盈利预测"

	// Whether they are earlier forecasts.
	old     bool
	from    bool // old was set by 由
	oldRuns bool // old lasts across commas, for "原预计营收…，净利润…"

	// What else the clause has held.
	noun    bool // 预测
	we      bool // 我们
	hopes   bool // 有望
	excuse  bool // 考虑
	cued    bool // 预计 or a verb
	listed  bool // figures
	counted bool // figures, anywhere in this bracket
	chatter int  // unknown characters

	voice voice
}

// An act is a verb with the years it applies to.
type act struct {
	action action
	years  years
}

// voice is who speaks, which lasts across commas.
type voice struct {
	expects bool // a forecast is under way
	ours    bool // 我们 or a revision has been heard since any quote
	foreign bool // the last cue was someone else's
	quoted  bool // someone else's figures have been mentioned
	pledged bool
	iffy    bool
	stale   bool // a clause of other talk has passed since the cue
}

// slack is how many unknown characters may part a metric from its figures. A
// comma or a first list uses it up.
const slack = 2

// sentence is the state that starts afresh with each sentence.
type sentence struct {
	clause
	outer     [3]clause // around open brackets
	depth     int
	loose     years // stated in earlier clauses, and not yet given to figures
	lastOld   years
	follows   bool // the sentence before was a forecast
	verdict   verdict
	hesitant  bool // it has tentative figures
	supported bool // by a heading, a valuation or an old value
	keepsAll  bool // 维持预测…
	revised   action
}
