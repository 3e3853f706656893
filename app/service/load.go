package service

import (
	"context"

	"golang.org/x/sync/errgroup"

	"tidings/core/ingest"
	"tidings/core/store"
)

type reader[T any] func(context.Context, string, ingest.Options, ingest.Sink[T]) (ingest.Summary, error)

// load streams each file's rows into the writer that open returns.
func load[T any](ctx context.Context, im *store.Import, r ImportRequest, read reader[T], open func() (store.Writer[T], error)) error {
	writer, err := open()
	if err != nil {
		return err
	}
	rowsBefore := 0
	for i, file := range r.Files {
		options, rows := r.Options, 0
		options.ShownAs = r.shown(i)
		progress := func(read int, share float64) {
			if rows = read; r.progress != nil {
				r.progress(ImportProgress{Rows: rowsBefore + rows, Share: (float64(i) + share) / float64(len(r.Files))})
			}
		}
		if err := loadFile(ctx, im, file, options, read, writer, progress); err != nil {
			return err
		}
		rowsBefore += rows
	}
	return writer.Finish()
}

// loadFile parses a file on one core while another stores its rows.
func loadFile[T any](ctx context.Context, im *store.Import, file string, options ingest.Options, read reader[T], writer store.Writer[T],
	progress func(int, float64),
) error {
	type numbered struct {
		line int
		row  T
	}
	const batchRows = 512
	batches := make(chan []numbered, 4)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		for batch := range batches {
			for _, n := range batch {
				if err := writer.Add(store.Origin{File: options.ShownAs, Line: n.line}, n.row); err != nil {
					return err
				}
			}
		}
		return nil
	})
	var summary ingest.Summary
	var rejections []ingest.Rejection
	group.Go(func() (err error) {
		defer close(batches)
		var batch []numbered
		send := func() error {
			select {
			case batches <- batch:
				batch = make([]numbered, 0, batchRows)
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		summary, err = read(ctx, file, options, ingest.Sink[T]{
			Row: func(line int, row T) error {
				if batch = append(batch, numbered{line, row}); len(batch) < batchRows {
					return nil
				}
				return send()
			},
			Reject:   func(rejection ingest.Rejection) { rejections = append(rejections, rejection) },
			Progress: progress,
		})
		if err != nil {
			return err
		}
		return send()
	})
	err := group.Wait()
	im.Read(summary, rejections)
	return err
}
