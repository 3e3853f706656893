package event

import "fmt"

// conventions states how the numbers were made.
func (s *sample) conventions() []string {
	return []string{
		fmt.Sprintf("Day 0 is the trading day on which a score first counts, and it is traded at the close of day %d. "+
			"Returns up to that close could not have been earned; only those from day %d on could. All are before costs and price limits.", s.Lag, s.firstTradable()),
		fmt.Sprintf("An abnormal return is the stock's return minus beta times the market's. Beta comes from the %d trading days before an event's window, "+
			"or before the day itself in the panel regression, and needs %d returns.", s.BetaDays, s.fewestBetaDays()),
		fmt.Sprintf("Events are the highest and lowest %.4g%% of scores, ranked among their date's and as many earlier dates' as make %d scores. "+
			"Tied scores go together by their mean rank, and the extreme values always count. Scores are neither clipped nor neutralised here.", 100*s.Tail, poolSize),
		fmt.Sprintf("Each day of the window averages the events that have a return on it, and cumulative figures add those means. "+
			"Intervals are 95%%, each for its own day. They group returns by calendar day (Driscoll-Kraay, %d lags), which allows for same-day and overlapping events.", errorLags),
		fmt.Sprintf("The placebo moves each event to a random date of the same stock, outside its own window (seed %d).", s.Seed),
		fmt.Sprintf("Panel regression: the abnormal return on the stock's scores and abnormal returns of the last %d days, with date effects and errors clustered by date and by stock. "+
			"A day without a score is missing, not zero: each lag has a flag for having one, so only real scores set its slope.", s.Lags),
		"Market regression: the market's return on the mean and the standard deviation of one earlier day's scores, a lag at a time, " +
			"on dates with two scores or more, with Newey-West errors.",
	}
}
