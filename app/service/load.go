package service

import (
	"context"

	"golang.org/x/sync/errgroup"

	"tidings/core/ingest"
	"tidings/core/store"
)

type reader[T any] func(context.Context, string, ingest.Options, ingest.Sink[T]) (ingest.Summary, error)

// load streams the rows of each file, and of the files in each folder or archive, into the writer that open returns.
func load[T any](ctx context.Context, im *store.Import, r ImportRequest, read reader[T], open func() (store.Writer[T], error)) error {
	writer, err := open()
	if err != nil {
		return err
	}
	rowsBefore := 0
	loadPath := func(i int) error {
		options := r.Options
		options.ShownAs = r.shown(i)
		folder, err := ingest.Expand(r.Files[i], options)
		if err != nil {
			return err
		}
		defer func() { _ = folder.Close() }() // it was only read
		var rejections []ingest.Rejection
		for j, in := range folder.Inputs {
			rows := 0
			summary, err := loadFile(ctx, in, read, writer, ingest.Sink[T]{
				Reject: func(rejection ingest.Rejection) { rejections = append(rejections, rejection) },
				Progress: func(read int, share float64) {
					if rows = read; r.progress != nil {
						share = (float64(j) + share) / float64(len(folder.Inputs))
						r.progress(ImportProgress{Rows: rowsBefore + rows, Share: (float64(i) + share) / float64(len(r.Files))})
					}
				},
			})
			if rowsBefore += rows; err == nil {
				folder.Record(summary)
			} else if !folder.Excuses(err) {
				return err
			}
		}
		summaries, err := folder.Summaries()
		for _, summary := range summaries {
			im.Read(summary, rejections)
			rejections = nil
		}
		return err
	}
	for i := range r.Files {
		if err := loadPath(i); err != nil {
			return err
		}
	}
	return writer.Finish()
}

// loadFile parses a file on one core while another stores its rows.
func loadFile[T any](ctx context.Context, in ingest.Input, read reader[T], writer store.Writer[T], sink ingest.Sink[T]) (summary ingest.Summary, err error) {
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
				if err := writer.Add(store.Origin{File: in.Options.ShownAs, Line: n.line}, n.row); err != nil {
					return err
				}
			}
		}
		return nil
	})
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
		sink.Row = func(line int, row T) error {
			if batch = append(batch, numbered{line, row}); len(batch) < batchRows {
				return nil
			}
			return send()
		}
		if summary, err = read(ctx, in.Path, in.Options, sink); err != nil {
			return err
		}
		return send()
	})
	err = group.Wait()
	return summary, err
}
