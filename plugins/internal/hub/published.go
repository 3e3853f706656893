package hub

import (
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
)

// published is what the hub says of a whole file.
type published struct {
	commit string
	size   int64 // -1 if unknown
	// digest is a large file's SHA-256, or the SHA-1 by which Git knows a small one. A mirror may give neither.
	digest string
}

func publishedIn(response *http.Response) published {
	p := published{commit: header(response, "X-Repo-Commit"), size: response.ContentLength}
	_, whole, _ := strings.Cut(response.Header.Get("Content-Range"), "/")
	if size, err := strconv.ParseInt(cmp.Or(header(response, "X-Linked-Size"), whole), 10, 64); err == nil {
		p.size = size
	} else if response.StatusCode == http.StatusPartialContent {
		p.size = -1
	}
	tag := header(response, "X-Linked-Etag")
	if tag == "" && response.Header.Get("X-Repo-Commit") != "" { // the tags of the hub's storage are no digests
		tag = response.Header.Get("Etag")
	}
	tag = strings.Trim(strings.TrimPrefix(tag, "W/"), `"`)
	if decoded, err := hex.DecodeString(tag); err == nil && (len(decoded) == sha1.Size || len(decoded) == sha256.Size) {
		p.digest = hex.EncodeToString(decoded)
	}
	return p
}

// matches reads the file as it lies on the disk.
func (p published) matches(path string) (bool, error) {
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	size, digest := sizeOf(path), sha256.New()
	if len(p.digest) == 2*sha1.Size {
		digest = sha1.New()
		fmt.Fprintf(digest, "blob %d\x00", size)
	}
	_, err = io.Copy(digest, file)
	return (p.size < 0 || p.size == size) && (p.digest == "" || p.digest == hex.EncodeToString(digest.Sum(nil))), err
}

// sizeOf is 0 for a file that is not there.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
