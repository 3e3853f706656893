package store

import (
	"database/sql/driver"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
)

// packed stores a slice of fixed-size values as a little-endian blob.
type packed[T any] []T

// Value implements driver.Valuer.
func (p packed[T]) Value() (driver.Value, error) {
	return binary.Append([]byte{}, binary.LittleEndian, []T(p))
}

// Scan implements sql.Scanner.
func (p *packed[T]) Scan(source any) error {
	blob, _ := source.([]byte)
	size := binary.Size(*new(T))
	if len(blob)%size != 0 {
		return errors.New("the workspace is damaged: a blob is cut short")
	}
	*p = make([]T, len(blob)/size)
	_, err := binary.Decode(blob, binary.LittleEndian, []T(*p))
	return err
}

// asJSON stores the value that it points to as JSON text. NULL leaves it unchanged.
type asJSON struct{ target any }

// Value implements driver.Valuer.
func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.target)
	return string(text), err
}

// Scan implements sql.Scanner.
func (j asJSON) Scan(source any) error {
	switch text := source.(type) {
	case nil:
		return nil
	case string:
		return json.Unmarshal([]byte(text), j.target)
	default:
		return fmt.Errorf("the workspace is damaged: %T in place of JSON", source)
	}
}
