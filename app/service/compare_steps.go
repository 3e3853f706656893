package service

import (
	"context"
	"errors"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/notice"
)

// StepRequest asks for the next step of the comparison that a page shows.
type StepRequest struct {
	Request CompareRequest `json:"request"`
	Page    string         `json:"page" doc:"Any name that no other page has. A page's new comparison ends its last one"`
	Serial  int            `json:"serial" doc:"Higher for each new comparison of the page, so that a request that comes late ends none"`
	After   int            `json:"after" doc:"The number of the last step seen, or 0"`
}

// CompareStep is what is known of a comparison so far.
type CompareStep struct {
	Number int            `json:"number"`
	Stage  evaluate.Stage `json:"stage" enum:"ranking,trading,detailing,finished" locale:"-"`
	Sheet  figure.Sheet   `json:"sheet"`
}

var errSuperseded = errors.New("a later comparison has taken this one's place")

// comparisons works in the background on one comparison for each page, since the window can neither stream an answer nor cancel a request.
type comparisons struct {
	mutex   sync.Mutex
	byPage  *lru.Cache[string, *underWay]
	workers sync.WaitGroup
}

type underWay struct {
	key     string
	serial  int
	cancel  context.CancelFunc
	latest  CompareStep
	err     error
	notify  func(string)  // the request that waits for the next step
	changed chan struct{} // closed and replaced at each step
}

func newComparisons() *comparisons {
	const pages = 8
	byPage, _ := lru.NewWithEvict(pages, func(_ string, u *underWay) { u.cancel() }) // only a size below 1 is refused
	return &comparisons{byPage: byPage}
}

func (c *comparisons) close() {
	c.byPage.Purge()
	c.workers.Wait()
}

// CompareStep starts or joins a comparison, and waits until more is known of it than the page has seen.
func (s *Service) CompareStep(ctx context.Context, r StepRequest) (CompareStep, error) {
	u, err := s.joinComparison(ctx, r)
	for err == nil {
		s.comparisons.mutex.Lock()
		latest, failure, changed := u.latest, u.err, u.changed
		u.notify = func(text string) { notice.Give(ctx, text) }
		s.comparisons.mutex.Unlock()
		if latest.Number > r.After || latest.Stage == evaluate.Finished || failure != nil {
			return latest, failure
		}
		select {
		case <-changed:
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return CompareStep{}, err
}

func (s *Service) joinComparison(ctx context.Context, r StepRequest) (*underWay, error) {
	key, err := s.comparisonKey(ctx, r.Request)
	if err != nil {
		return nil, err
	}
	c := s.comparisons
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if u, found := c.byPage.Get(r.Page); found {
		switch {
		case r.Serial < u.serial:
			return nil, errSuperseded
		case r.Serial == u.serial || key == u.key && u.err == nil:
			u.serial = r.Serial
			return u, nil
		}
		u.cancel()
	}
	work, cancel := context.WithCancel(context.WithoutCancel(ctx))
	u := &underWay{key: key, serial: r.Serial, cancel: cancel, notify: func(string) {}, changed: make(chan struct{})}
	c.byPage.Add(r.Page, u)
	work = notice.To(work, func(text string) {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		u.notify(text)
	})
	update := func(step CompareStep, err error) {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		close(u.changed)
		step.Number = u.latest.Number + 1
		u.latest, u.err, u.changed = step, err, make(chan struct{})
	}
	c.workers.Go(func() {
		if err := s.recallOrCompare(work, key, r.Request, func(step CompareStep) { update(step, nil) }); err != nil {
			update(CompareStep{}, err)
		}
	})
	return u, nil
}
