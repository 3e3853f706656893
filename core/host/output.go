package host

import (
	"bytes"
	"strings"
	"sync"
	"sync/atomic"
)

const keptLines = 40

// output passes a plugin's lines to the log and remembers the last ones.
type output struct {
	log     func(string)
	writes  atomic.Int64
	mutex   sync.Mutex
	partial []byte
	lines   []string
	// dumping is set once a Go crash begins: its cause comes first, and the long stack dump after it.
	dumping bool
	dumped  int
}

func (o *output) Write(data []byte) (int, error) {
	o.writes.Add(1)
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.partial = append(o.partial, data...)
	for {
		line, rest, complete := bytes.Cut(o.partial, []byte("\n"))
		if !complete {
			return len(data), nil
		}
		o.add(strings.ToValidUTF8(string(line), "?"))
		o.partial = rest
	}
}

func (o *output) add(line string) {
	for _, start := range []string{"panic: ", "fatal error: ", "SIGSEGV", "SIGABRT"} {
		o.dumping = o.dumping || strings.HasPrefix(line, start)
	}
	if o.dumping {
		if o.dumped++; o.dumped > keptLines/2 {
			return
		}
	} else {
		o.log(line)
	}
	o.lines = append(o.lines[max(0, len(o.lines)+1-keptLines):], line)
}

func (o *output) last() string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return strings.TrimSpace(strings.Join(o.lines, "\n"))
}
