package study

import (
	"math"
	"strings"
	"time"

	"gonum.org/v1/gonum/floats"
)

// TimeLeft estimates how long a run will still take.
type TimeLeft struct {
	Seconds float64 `json:"seconds"`
	Rough   bool    `json:"rough" doc:"No fold has been timed yet, so it assumes that no fit stops early and that scoring takes no time"`
}

// pace times the steps of one run. A run without folds is one step.
type pace struct {
	step, steps int
	lanes       int       // steps in hand at once
	began       time.Time // of the step
	fitted      int       // models trained before the step
	timed       []float64 // the seconds of each finished step that trained
	latest      Progress
	// stageFrom is the first count of the stage, which came at stageBegan; the latest came at heard.
	stageFrom         int
	stageBegan, heard time.Time
}

func (p *pace) follow(next Progress, now time.Time) {
	if next.Step > p.step {
		if p.step > 0 && p.latest.Fitted > p.fitted {
			p.timed = append(p.timed, now.Sub(p.began).Seconds())
		}
		p.step, p.steps, p.lanes, p.began, p.fitted = next.Step, next.Steps, next.Lanes, now, next.Fitted
	}
	if next.Stage != p.latest.Stage || next.Done < p.latest.Done || p.latest.Total == 0 {
		p.stageFrom, p.stageBegan = next.Done, now
	}
	p.latest, p.heard = next, now
}

// share is the part of the run that is done. Within a step it goes by time if one has been timed, and otherwise by the stage's count.
func (p *pace) share(now time.Time) float64 {
	within := 0.0
	if len(p.timed) > 0 {
		within = min(now.Sub(p.began).Seconds()/p.usual(), 1)
	} else if p.counts() {
		within = min(float64(p.latest.Done)/float64(p.latest.Total), 1)
	}
	return (float64(max(p.step, 1)-1) + within) / float64(max(p.steps, 1))
}

// counts reports whether the stage's count stands for the step: a fit's does, and that of scoring where nothing trains.
func (p *pace) counts() bool {
	scoring := strings.HasPrefix(p.latest.Stage, stageScoring)
	return p.latest.Total > 0 && (len(p.latest.Metrics) > 0 || p.latest.Locked && !scoring || scoring && p.steps == 0 && p.latest.Settings == 0)
}

// usual is the mean time of the latest steps that trained. The first fills caches, so it counts only while it is alone.
// Steps in lanes end in bursts, so all of them count, as whole rounds.
func (p *pace) usual() (seconds float64) {
	if lanes := float64(p.lanes); lanes > 1 {
		return floats.Sum(p.timed) / (lanes * math.Ceil(float64(len(p.timed))/lanes))
	}
	const remembered = 5
	recent := p.timed[max(len(p.timed)-remembered, min(len(p.timed)-1, 1)):]
	for _, s := range recent {
		seconds += s / float64(len(recent))
	}
	return seconds
}

// left assumes that every later step trains. It is nil while there is nothing to go by.
func (p *pace) left(now time.Time) *TimeLeft {
	later, spent := float64(p.steps-p.step), now.Sub(p.began).Seconds()
	if len(p.timed) > 0 {
		return &TimeLeft{Seconds: max(p.usual()-spent, 0) + later*p.usual()}
	}
	later = math.Floor(later / float64(max(p.lanes, 1)))         // rounds
	if p.step > 0 && p.latest.Fitted > p.fitted && !p.counts() { // the first step is all but timed
		return &TimeLeft{Seconds: later * spent}
	}
	counted, took := p.latest.Done-p.stageFrom, p.heard.Sub(p.stageBegan)
	if !p.counts() || counted <= 0 || took < time.Second {
		return nil
	}
	rest := took.Seconds() * float64(max(p.latest.Total-p.latest.Done, 0)) / float64(counted)
	return &TimeLeft{Seconds: rest + later*(spent+rest), Rough: p.steps > 0}
}
