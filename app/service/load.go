package service

import (
	"context"
	"runtime"
	"sync"

	"tidings/core/ingest"
	"tidings/core/store"
	"tidings/core/table"
)

type reader[T any] func(context.Context, string, ingest.Options, ingest.Sink[T]) (ingest.Summary, error)

// load streams the rows of each file, and of the files in each folder or archive, into the writer that open returns.
func load[T any](ctx context.Context, im *store.Import, r ImportRequest, read reader[T], open func() (store.Writer[T], error)) (err error) {
	if r.progress == nil {
		r.progress = asNotices(ctx)
	}
	l := &loader[T]{im: im, request: r, read: read}
	collectSooner(25)
	if l.writer, err = open(); err != nil {
		return err
	}
	for i := range r.Files {
		if err := l.loadPath(ctx, i); err != nil {
			return err
		}
	}
	return l.writer.Finish()
}

// loader stores the rows of files in their order, while other cores parse them and the next files.
type loader[T any] struct {
	im      *store.Import
	request ImportRequest
	read    reader[T]
	writer  store.Writer[T]
	spare   sync.Pool // of *parsedRows[T]
	rows    int       // read so far
}

// parsedFile may be read, but for its batches, once they are closed.
type parsedFile[T any] struct {
	batches    chan *parsedRows[T]
	summary    ingest.Summary
	rejections []ingest.Rejection
	err        error
}

type parsedRows[T any] struct {
	rows  []T
	lines []int
	ImportProgress
}

func (l *loader[T]) loadPath(ctx context.Context, i int) error {
	options := l.request.Options
	options.ShownAs = l.request.shown(i)
	folder, err := ingest.Expand(l.request.Files[i], options)
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }() // it was only read
	var parsers sync.WaitGroup
	defer parsers.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	const mostParsers, batchesAhead = 8, 4
	var started []*parsedFile[T]
	var rejections []ingest.Rejection
	for j, in := range folder.Inputs {
		for len(started) < min(len(folder.Inputs)-j, 1+runtime.GOMAXPROCS(0), mostParsers) {
			in, file := folder.Inputs[j+len(started)], &parsedFile[T]{batches: make(chan *parsedRows[T], batchesAhead)}
			if len(started) > 0 && !table.IsText(in.Path) { // it may take much memory to open
				break
			}
			started = append(started, file)
			parsers.Go(func() { l.parse(ctx, in, file) })
		}
		file := started[0]
		err := l.store(in, file, func(share float64) float64 {
			return (float64(i) + (float64(j)+share)/float64(len(folder.Inputs))) / float64(len(l.request.Files))
		})
		if err != nil {
			return err
		}
		if started, rejections = started[1:], append(rejections, file.rejections...); file.err == nil {
			folder.Record(file.summary)
		} else if !folder.Excuses(file.err) {
			return file.err
		}
	}
	summaries, err := folder.Summaries()
	for _, summary := range summaries {
		l.im.Read(summary, rejections)
		rejections = nil
	}
	return err
}

// parse sends a batch each time that the reader tells its progress.
func (l *loader[T]) parse(ctx context.Context, in ingest.Input, file *parsedFile[T]) {
	defer close(file.batches)
	batch := l.emptyBatch()
	send := func() {
		select {
		case file.batches <- batch:
			batch = l.emptyBatch()
		case <-ctx.Done():
		}
	}
	var progress ImportProgress
	file.summary, file.err = l.read(ctx, in.Path, in.Options, ingest.Sink[T]{
		Row: func(line int, row T) error {
			batch.rows, batch.lines = append(batch.rows, row), append(batch.lines, line)
			return nil
		},
		Reject: func(rejection ingest.Rejection) { file.rejections = append(file.rejections, rejection) },
		Progress: func(rows int, share float64) {
			progress = ImportProgress{rows, share}
			batch.ImportProgress = progress
			send()
		},
	})
	if file.err == nil {
		batch.ImportProgress = progress
		send()
		file.err = ctx.Err()
	}
	l.spare.Put(batch)
}

func (l *loader[T]) emptyBatch() *parsedRows[T] {
	if spare, ok := l.spare.Get().(*parsedRows[T]); ok {
		return &parsedRows[T]{rows: spare.rows[:0], lines: spare.lines[:0]}
	}
	return &parsedRows[T]{}
}

// store is given, in overall, a function from a share of the file to one of the import.
func (l *loader[T]) store(in ingest.Input, file *parsedFile[T], overall func(float64) float64) error {
	before := l.rows
	for batch := range file.batches {
		for n, row := range batch.rows {
			if err := l.writer.Add(store.Origin{File: in.Options.ShownAs, Line: batch.lines[n]}, row); err != nil {
				return err
			}
		}
		l.rows = before + batch.Rows
		l.request.progress(ImportProgress{Rows: l.rows, Share: overall(batch.Share)})
		l.spare.Put(batch)
	}
	return nil
}
