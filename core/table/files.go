package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
)

// File is a file on disk, or in a zip archive. The path of the latter continues that of its archive.
type File struct {
	Path   string
	member *zip.File
}

// Listing is the tables in a folder or a zip archive, at any depth, in the order of their paths.
type Listing struct {
	Files []File
	// Others are the paths of the files in other formats. Hidden files are in neither list.
	Others   []string
	archives []*zip.ReadCloser
}

// HoldsFiles reports whether path is a folder or a zip archive.
func HoldsFiles(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || extension(path) == ".zip")
}

// List lists a folder or an archive. Its files can be opened until it is closed.
func List(root string) (*Listing, error) {
	l := &Listing{}
	var err error
	if info, statErr := os.Stat(root); statErr == nil && info.IsDir() {
		err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			switch path := filepath.Join(root, name); {
			case err != nil || name == ".":
				return err
			case entry.IsDir() && isHidden(entry.Name()):
				return fs.SkipDir
			case entry.IsDir() || isHidden(entry.Name()):
				return nil
			case extension(name) == ".zip":
				if err := l.addArchive(path); err != nil {
					return fmt.Errorf("%s: %w", name, err)
				}
				return nil
			default:
				return l.add(File{Path: path})
			}
		})
	} else {
		err = l.addArchive(root)
	}
	if err != nil {
		return nil, errors.Join(err, l.Close())
	}
	slices.SortStableFunc(l.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return l, nil
}

// isHidden also knows Excel's lock files and the folder that macOS adds to an archive.
func isHidden(name string) bool {
	return name != "." && name != ".." && strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX"
}

func (l *Listing) add(file File) error {
	switch {
	case len(l.Files)+len(l.Others) == maxFiles:
		return fmt.Errorf("there are more than %d files in it; import its parts one by one", maxFiles)
	case opener(file.Path) == nil:
		l.Others = append(l.Others, file.Path)
	default:
		l.Files = append(l.Files, file)
	}
	return nil
}

func (l *Listing) addArchive(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return fmt.Errorf("cannot be read as a zip archive (%w); it may be cut short or in another format", err)
	}
	l.archives = append(l.archives, archive)
	if err := checkArchive(&archive.Reader, info.Size()); err != nil {
		return err
	}
	for _, member := range archive.File {
		name := member.Name
		if !utf8.ValidString(name) { // as Chinese Windows writes it
			name, _ = simplifiedchinese.GB18030.NewDecoder().String(name)
		}
		if member.FileInfo().IsDir() || slices.ContainsFunc(strings.Split(name, "/"), isHidden) {
			continue
		}
		if err := l.add(File{path + string(filepath.Separator) + filepath.FromSlash(name), member}); err != nil {
			return err
		}
	}
	return nil
}

// checkArchive can trust the declared sizes, since archive/zip fails on a member that outgrows its own.
func checkArchive(archive *zip.Reader, size int64) error {
	var unpacked uint64
	for _, member := range archive.File {
		unpacked += min(member.UncompressedSize64, 1<<60)
		if err := checkRatio(unpacked, size); err != nil {
			return err
		}
	}
	return nil
}

// Close releases the archives.
func (l *Listing) Close() (err error) {
	for _, archive := range l.archives {
		err = errors.Join(err, archive.Close())
	}
	return err
}

// content is an open file's bytes.
type content struct {
	io.ReadCloser
	size int64 // 0 for a pipe
	read int64
	// packed is the size in its archive, or else size.
	packed int64
}

func (f File) open() (*content, error) {
	if m := f.member; m != nil {
		const encrypted = 1
		if m.Flags&encrypted != 0 {
			return nil, errors.New("the archive has a password; unpack it first")
		}
		if m.UncompressedSize64 == 0 {
			return nil, ErrEmpty
		}
		stream, err := m.Open()
		return &content{ReadCloser: stream, size: int64(m.UncompressedSize64), packed: int64(m.CompressedSize64)}, err
	}
	info, err := os.Stat(f.Path)
	switch {
	case err != nil:
		return nil, err
	case HoldsFiles(f.Path):
		return nil, errors.New("this is a folder or an archive; name one file")
	case info.Mode().IsRegular() && info.Size() == 0:
		return nil, ErrEmpty
	}
	file, err := os.Open(f.Path)
	return &content{ReadCloser: file, size: info.Size(), packed: info.Size()}, err
}

func (c *content) Read(p []byte) (int, error) {
	n, err := c.ReadCloser.Read(p)
	c.read += int64(n)
	return n, err
}

// seekable serves the formats that are read from their end.
func (c *content) seekable() (io.ReaderAt, error) {
	if file, ok := c.ReadCloser.(io.ReaderAt); ok {
		return file, nil
	}
	if c.size > maxHeldBytes {
		return nil, fmt.Errorf("in an archive, a workbook or Parquet file may have %d MiB; unpack it first", maxHeldBytes>>20)
	}
	held := bytes.NewBuffer(make([]byte, 0, c.size+bytes.MinRead))
	_, err := held.ReadFrom(c)
	return bytes.NewReader(held.Bytes()), err
}
