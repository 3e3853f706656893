package service

import (
	"context"
	"fmt"
	"slices"

	"tidings/core/host"
	"tidings/core/study"
	"tidings/plugins/sdk"
	"tidings/studies"
)

// ShippedStudy returns the study file that a name stands for. A plugin of that name hides it.
func (s *Service) ShippedStudy(ctx context.Context, name string) (content []byte, found bool) {
	content, found = studies.File(name)
	return content, found && !slices.ContainsFunc(s.Plugins(ctx), func(p host.Listing) bool { return p.Name == name })
}

// StudyFile is the text of a study.
type StudyFile struct {
	Name    string `json:"name"`
	Content string `json:"content"`
}

// ShippedStudies returns the studies that ship with Tidings.
func ShippedStudies() (files []StudyFile) {
	for _, name := range studies.Names() {
		content, _ := studies.File(name) // it was just listed
		files = append(files, StudyFile{name, string(content)})
	}
	return files
}

// ReadStudy reads a study file, and lays over its runs what given has of a name, of parameters and of study.Shared.
func (s *Service) ReadStudy(ctx context.Context, path string, content []byte, given study.Spec) (study.Study, error) {
	plan, err := study.Parse(path, content, study.Shared{
		Texts: given.Texts, Start: given.Start, Device: given.Device, Seed: given.Seed,
		TrainMonths: given.TrainMonths, TestMonths: given.TestMonths, MaxTrain: given.MaxTrain,
	})
	if err == nil && given.Name != "" {
		err = plan.Rename(given.Name)
	}
	if err != nil || len(given.Params) == 0 {
		return plan, err
	}
	var plugins []sdk.Description
	for _, p := range s.Plugins(ctx) {
		plugins = append(plugins, p.Description)
	}
	return plan, plan.SetParams(given.Params, plugins)
}

// RunStudy makes a study's runs and then its blends. observe is given each run's name.
func (s *Service) RunStudy(ctx context.Context, plan study.Study, observe func(name string) study.Observer) (records []study.Record, err error) {
	const ahead = 2 // plugins that start while an earlier one runs
	shelf := study.NewShelf()
	var waiting []*launch
	defer func() {
		for _, l := range waiting {
			l.close()
		}
	}()
	for i, spec := range plan.Runs {
		for _, later := range plan.Runs[i+len(waiting) : min(i+1+ahead, len(plan.Runs))] {
			waiting = append(waiting, s.launch(ctx, later.Plugin, observe(later.RunName())))
		}
		l := waiting[0]
		waiting = waiting[1:]
		l.refresh(ctx)
		record, err := runShelved(ctx, l, spec, shelf)
		if err != nil && len(plan.Runs) > 1 {
			err = fmt.Errorf("%s: %w", spec.RunName(), err)
		}
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	for _, spec := range plan.Blends {
		record, err := s.Blend(ctx, spec)
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, nil
}

// StudyIndices makes the sentiment indices of a study whose runs are done.
func (s *Service) StudyIndices(ctx context.Context, plan study.Study) (indices []Sentiment, err error) {
	for i, spec := range plan.Indices {
		index, err := s.Sentiment(ctx, SentimentRequest{spec.Spec})
		if err != nil {
			return nil, fmt.Errorf("the runs are stored, but sentiment %d failed: %w", i+1, err)
		}
		indices = append(indices, index)
	}
	return indices, nil
}
