package store

import (
	"errors"
	"fmt"
	"strings"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

var (
	// ErrFull says that the workspace's disk has no room.
	ErrFull     = errors.New("the disk is full; nothing was lost, so make room (tidings clean may help) and repeat the command")
	errReadOnly = errors.New("the workspace is read-only; allow writing to its folder and files, or work on a copy")
	errForeign  = errors.New("its tidings.db is not a Tidings database, and was left as it is; choose another folder with -w, or restore a backup")
)

// code returns SQLite's primary result code, or 0 for another's error.
func code(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

// isFull goes by the system's words, which are all that crosses from a plugin.
func isFull(err error) bool {
	if err == nil || errors.Is(err, ErrFull) || code(err) == sqlite3.SQLITE_FULL {
		return err != nil
	}
	text := strings.ToLower(err.Error())
	return strings.Contains(text, syscall.ENOSPC.Error()) || strings.Contains(text, syscall.EDQUOT.Error())
}

func isReadOnly(err error) bool {
	return errors.Is(err, errReadOnly) || errors.Is(err, syscall.EROFS) || code(err) == sqlite3.SQLITE_READONLY
}

// explain puts a failure of the disk or the database in the user's terms.
func explain(err error) error {
	switch {
	case isFull(err):
		return ErrFull
	case isReadOnly(err):
		return errReadOnly
	case code(err) == sqlite3.SQLITE_IOERR:
		return fmt.Errorf("the disk refused to read or write (%v); it may be full, over a limit or disconnected, so check it and repeat the command", err) //nolint:errorlint // so that it is explained once
	case code(err) == sqlite3.SQLITE_CORRUPT:
		return fmt.Errorf("the database is damaged (%v); restore a backup with tidings restore", err) //nolint:errorlint // likewise
	}
	return err
}
