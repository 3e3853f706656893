package study

import (
	"context"
	"fmt"
	"math"
	"slices"
)

// SeedRuns names the runs that hold each seed's own factor. A run of one seed has none.
func (r Record) SeedRuns() (names []string) {
	if len(r.Spec.Seeds) > 1 {
		for _, seed := range r.Spec.Seeds {
			names = append(names, fmt.Sprintf("%s/seed=%d", r.Name, seed))
		}
	}
	return names
}

// ofSeed returns the record of the i-th seed alone. It keeps the run's start, which ties the two together.
func (r Record) ofSeed(i int) Record {
	r.Name, r.SeedOf, r.Seed = r.SeedRuns()[i], r.Name, r.Spec.Seeds[i]
	r.Spec.Name, r.Spec.Seed, r.Spec.Seeds = r.Name, r.Seed, nil
	r.Schedule = slices.Clone(r.Schedule)
	for f, fold := range r.Schedule {
		if len(fold.MoreFits) > 0 {
			r.Schedule[f].Fit, r.Schedule[f].MoreFits = fold.Fits()[i], nil
		}
	}
	return r
}

// keepSeeds notes the seeds' own scores of the samples that have a mean.
func (r *run) keepSeeds(means []float64, bySeed [][]float64) {
	if len(bySeed) < 2 {
		return
	}
	if r.bySeed == nil {
		r.bySeed = make([][]float64, len(bySeed))
	}
	for seed, scores := range bySeed {
		for i, score := range scores {
			if !math.IsNaN(means[i]) {
				r.bySeed[seed] = append(r.bySeed[seed], score)
			}
		}
	}
}

// saveSeeds stores the factor that each seed would have made alone.
func (r *run) saveSeeds(ctx context.Context) error {
	for seed, own := range r.bySeed {
		var list []scored
		for i, s := range r.scored {
			if s.score = own[i]; !math.IsNaN(s.score) {
				list = append(list, s)
			}
		}
		panel, scores := r.factorOf(list)
		if _, err := r.save(ctx, r.record.ofSeed(seed), panel, scores); err != nil {
			return err
		}
	}
	return nil
}

// joinSeeds stores each seed's factor under the sweep's choices, which the mean of the seeds made.
func (s *sweep) joinSeeds(ctx context.Context, record Record) error {
	for seed := range record.SeedRuns() {
		panel, scores, err := s.take(ctx, record.Sweep.Choices, func(setting Record) string {
			if setting.Samples == 0 {
				return ""
			}
			return setting.SeedRuns()[seed]
		})
		if err != nil {
			return err
		}
		if _, err := s.save(ctx, record.ofSeed(seed), panel, slices.Concat(scores...)); err != nil {
			return err
		}
	}
	return nil
}
