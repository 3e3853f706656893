package weights

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func text(s string) string {
	return "X" + string(binary.LittleEndian.AppendUint32(nil, uint32(len(s)))) + s
}

func tuple(numbers ...int32) string {
	encoded := []byte("(")
	for _, number := range numbers {
		encoded = binary.LittleEndian.AppendUint32(append(encoded, 'J'), uint32(number))
	}
	return string(encoded) + "t"
}

// dictionary pickles so many tensors on the float32 storage of that key.
func dictionary(tensors int, key, shape, strides string) string {
	pickled := "\x80\x02}"
	for i := range tensors {
		pickled += text(fmt.Sprint("w", i)) + "ctorch._utils\n_rebuild_tensor_v2\n((" + text("storage") + "ctorch\nFloatStorage\n" +
			text(key) + text("cpu") + "K\x01tQK\x00" + shape + strides + "tRs"
	}
	return pickled + "."
}

// zipped is torch.save's archive, with a storage 0 of so many zero bytes.
func zipped(t testing.TB, pickled string, storage int, method uint16) string {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for _, member := range [][2]string{{"m/data.pkl", pickled}, {"m/data/0", string(make([]byte, storage))}} {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: member[0], Method: method})
		require.NoError(t, err)
		_, err = io.WriteString(file, member[1])
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return content.String()
}

func withHeader(header string) string {
	return string(binary.LittleEndian.AppendUint64(nil, uint64(len(header)))) + header
}

func write(t testing.TB, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

// payloads are pickles that make Python create a file.
func payloads(path string) map[string]string {
	return map[string]string{
		"os.system":      "\x80\x02cposix\nsystem\n" + text("touch "+path) + "\x85R.",
		"open":           "\x80\x04" + text("builtins") + text("open") + "\x93" + text(path) + text("w") + "\x86R.",
		"eval":           "\x80\x02c__builtin__\neval\n" + text(fmt.Sprintf("open(%q, 'w')", path)) + "\x85R.",
		"protocol 0":     "(S'touch " + path + "'\nios\nsystem\n.",
		"beside weights": strings.TrimSuffix(dictionary(1, "0", tuple(1), tuple(1)), ".") + text("x") + "cos\nsystem\n" + text("touch "+path) + "\x85Rs.",
	}
}

func TestAPlantedPayloadNeverRuns(t *testing.T) {
	planted := filepath.Join(t.TempDir(), "planted")
	for name, payload := range payloads(planted) {
		for _, content := range []string{payload, zipped(t, payload, 4, zip.Store)} {
			_, err := Read(write(t, PickleFile, content))
			require.ErrorContains(t, err, "only plain weights are read", name)
			require.NoFileExists(t, planted, name)
		}
	}
}

func TestThePayloadsDoRunInPython(t *testing.T) {
	python, err := exec.LookPath("python3")
	if err != nil {
		t.Skip(err)
	}
	planted := filepath.Join(t.TempDir(), "planted")
	for name, payload := range payloads(planted) {
		if name != "beside weights" { // which needs PyTorch
			require.NoError(t, exec.Command(python, "-c", "import pickle, sys; pickle.load(open(sys.argv[1], 'rb'))", write(t, PickleFile, payload)).Run(), name)
			require.NoError(t, os.Remove(planted), name)
		}
	}
}

func TestAStoragesKeyIsNoPath(t *testing.T) {
	set, err := Read(write(t, PickleFile, zipped(t, dictionary(1, "0", tuple(1), tuple(1)), 4, zip.Store)))
	require.NoError(t, err)
	require.Equal(t, Set{"w0": {Shape: []int{1}, Values: []float32{0}}}, set)

	outside := write(t, "outside", "1234")
	_, err = Read(write(t, PickleFile, zipped(t, dictionary(1, "../../../../../.."+outside, tuple(1), tuple(1)), 4, zip.Store)))
	require.ErrorContains(t, err, "cannot be read as weights")
}

func TestAFileThatLiesAboutSizesIsRefusedInLittleMemory(t *testing.T) {
	array := func(shape, offsets string) string {
		return `{"dtype":"F32","shape":[` + shape + `],"data_offsets":[` + offsets + `]}`
	}
	for name, c := range map[string]struct {
		content string
		size    int64 // after a hole, unless it is 0
		cause   string
	}{
		"large.safetensors":    {"", 4<<30 + 1, "over the limit of 4096 MiB"},
		"header.safetensors":   {"\x00\x00\x00\x40\x00\x00\x00\x00", 2 << 30, "its header claims"},
		"absent.safetensors":   {withHeader(`{"w":` + array("1000000000", "0,4000000000") + `}`), 2 << 30, "describes 4000000000 bytes"},
		"overflow.safetensors": {withHeader(`{"w":` + array("4294967296,4294967296", "0,0") + `}`), 0, "claims more numbers"},
		"overlap.safetensors":  {withHeader(`{"a":`+array("1", "0,4")+`,"b":`+array("1", "0,4")+`}`) + "1234", 0, "does not match its shape"},
		"zeros.bin":            {"", 2 << 30, "opcode 0x0"},
		"string.bin":           {"\x80\x02X\xff\xff\xff\xff.", 0, "unexpected EOF"},
		"frame.bin":            {"\x80\x04\x95\x00\x00\x00\x00\x00\x01\x00\x00.", 0, "unexpected EOF"},
		"marks.bin":            {strings.Repeat("(", 500_000) + ".", 0, "too many objects"},
		"storage.bin":          {"N.N.N." + dictionary(1, "0", tuple(1), tuple(1)) + "]" + text("0") + "a.\x00\x00\x00\x3f\x00\x00\x00\x00", 0, "claims more numbers"},
		"stride.bin":           {zipped(t, dictionary(1, "0", tuple(30000, 30000), tuple(0, 0)), 4, zip.Store), 0, "claims more numbers"},
		"views.bin":            {zipped(t, dictionary(500, "0", tuple(250_000), tuple(1)), 1_000_000, zip.Store), 0, "claims more numbers"},
		"bomb.bin":             {zipped(t, dictionary(1, "0", tuple(1), tuple(1)), 16<<20, zip.Deflate), 0, "claims more numbers"},
	} {
		path := write(t, name, c.content)
		if c.size > 0 {
			require.NoError(t, os.Truncate(path, c.size))
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		start := time.Now()
		_, err := Read(path)
		elapsed := time.Since(start)
		runtime.ReadMemStats(&after)
		assert.ErrorContains(t, err, c.cause, name)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(8<<20), name)
		t.Logf("%s: %d KB in %v", name, (after.TotalAlloc-before.TotalAlloc)>>10, elapsed)
	}
}

// fuzzReader checks that whatever is accepted has the numbers that its shapes say, and no more than the file can account for.
func fuzzReader(f *testing.F, read func(*io.SectionReader) (Set, error), seeds ...string) {
	for _, name := range seeds {
		content, err := os.ReadFile(filepath.Join("testdata", name))
		require.NoError(f, err)
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		set, _ := read(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))))
		total := 0
		for _, array := range set {
			size := 1
			for _, length := range array.Shape {
				require.GreaterOrEqual(t, length, 0)
				size *= length
			}
			require.Len(t, array.Values, size)
			total += size
		}
		require.LessOrEqual(t, total, 2*len(content))
	})
}

func FuzzSafetensors(f *testing.F) { fuzzReader(f, readSafetensors, "model.safetensors") }

func FuzzPickle(f *testing.F) {
	f.Add([]byte(zipped(f, dictionary(2, "0", tuple(1<<30, 0), tuple(0, 0)), 8, zip.Store)))
	fuzzReader(f, readPickle, "legacy.bin", "zip.bin", "object.bin")
}
