package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"tidings/plugins/internal/bounded"
)

var (
	errInterrupted = errors.New("the download was interrupted")
	// errStale says that the bytes of earlier attempts cannot be built on.
	errStale = errors.New("the earlier part is of no use")
)

// download gives the file its name only once it is whole and checked. It carries on from
// whatever has arrived before, and tries again for as long as each attempt gets further.
func (r *remote) download(ctx context.Context, file string) error {
	partial, path := r.path(".partial", file), r.path("snapshots", file)
	for furthest := sizeOf(partial); ; furthest = sizeOf(partial) {
		// The last byte is asked for again, since no server gives an empty range.
		err := r.attempt(ctx, file, max(0, furthest-1))
		if errors.Is(err, errStale) {
			err = r.attempt(ctx, file, 0)
		}
		switch {
		case err == nil:
			return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.Rename(partial, path))
		case ctx.Err() != nil:
			return ctx.Err()
		case !errors.Is(err, errInterrupted):
			return err
		case sizeOf(partial) <= furthest:
			return fmt.Errorf("downloading %s: %w; run the command again, and it carries on from there", file, err)
		}
	}
}

// attempt completes the partial file from an offset on, and checks all of it.
func (r *remote) attempt(ctx context.Context, file string, offset int64) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(r.patience(), func() { cancel(fmt.Errorf("nothing arrived for %v", r.patience())) })
	defer silence.Stop()
	response, err := r.request(ctx, http.MethodGet, file, offset)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()

	want, partial := publishedIn(response), r.path(".partial", file)
	if want.digest == "" && response.StatusCode < http.StatusMultipleChoices { // some mirrors leave it off a range
		whole, err := r.head(ctx, file)
		if err != nil {
			return err
		}
		want.digest = whole.digest
	}
	switch status := response.StatusCode; {
	case status == http.StatusOK: // also from a server that gives no ranges
		offset = 0
	case offset == 0, status != http.StatusPartialContent && status != http.StatusRequestedRangeNotSatisfiable:
		return r.refusal(response, file)
	case status != http.StatusPartialContent, want.digest == "": // only a digest vouches for the earlier bytes
		return errStale
	}
	tooLarge := fmt.Errorf("its %s is over the limit of %d MiB; choose a smaller model", file, bounded.Weights>>20)
	if want.size > bounded.Weights {
		return tooLarge
	}
	most := want.size
	if most < 0 {
		most = bounded.Weights
	}
	body := &arrival{
		body: io.LimitReader(response.Body, most+1-offset), heard: func() { silence.Reset(r.patience()) },
		log: r.Log, what: r.name + "/" + file, done: offset, total: want.size,
	}
	if err := writeFrom(partial, offset, body); err != nil {
		return err
	}
	if body.done > bounded.Weights {
		return errors.Join(tooLarge, os.Remove(partial))
	}
	if body.done < want.size {
		return fmt.Errorf("%w after %d of %d bytes", errInterrupted, body.done, want.size)
	}
	if sound, err := want.matches(partial); sound || err != nil {
		return err
	}
	if offset > 0 {
		return errStale
	}
	return errors.Join(fmt.Errorf("%s arrived damaged: its size or checksum is not the published one; try again, or set HF_ENDPOINT to another mirror", file),
		os.Remove(partial))
}

// writeFrom replaces what a file holds from an offset on.
func writeFrom(path string, offset int64, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	if err = file.Truncate(offset); err == nil {
		_, err = io.Copy(file, content)
	}
	return errors.Join(err, file.Sync(), file.Close())
}

// arrival reads a response. It logs the download at its start, and then every few seconds.
type arrival struct {
	body        io.Reader
	heard       func()
	log         io.Writer
	what        string
	done, total int64 // total is -1 if unknown
	logged      time.Time
}

func (a *arrival) Read(into []byte) (int, error) {
	if time.Since(a.logged) > 3*time.Second {
		a.logged = time.Now()
		line := "downloading " + a.what
		if a.total >= 1e6 {
			line += fmt.Sprintf(": %d of %d MB", a.done/1e6, a.total/1e6)
		}
		_, _ = fmt.Fprintln(a.log, line)
	}
	n, err := a.body.Read(into)
	a.done += int64(n)
	a.heard()
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("%w: %w", errInterrupted, err)
	}
	return n, err
}
