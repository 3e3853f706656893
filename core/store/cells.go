package store

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
)

// A chunk holds its cells as float64, 8 bytes each. Where that is shorter, it holds them as decimals instead:
// a byte for their width, one for their places, each cell times 10^places plus 1 (or 0 if missing), and padding.
// Prices have few digits, so this more than halves what is written and read, and every bit comes back.
const (
	floatBytes  = 8
	decimalHead = 2
	padding     = floatBytes - 1 // so that each cell can be read as 8 bytes
	mostPlaces  = 9
)

func encodeCells(cells []float64) []byte {
	wholes := make([]uint64, len(cells))
	for places := range mostPlaces + 1 {
		largest, exact := asWholes(wholes, cells, math.Pow10(places))
		if !exact {
			continue
		}
		width := (bits.Len64(largest|1) + 7) / 8
		size := decimalHead + width*len(cells) + padding
		if size >= floatBytes*len(cells) {
			break
		}
		chunk := make([]byte, size)
		chunk[0], chunk[1] = byte(width), byte(places)
		for i, whole := range wholes {
			binary.LittleEndian.PutUint64(chunk[decimalHead+i*width:], whole)
		}
		return chunk
	}
	chunk, _ := binary.Append([]byte{}, binary.LittleEndian, cells) // floats have a fixed size
	return chunk
}

// asWholes gives up at the first cell that would not come back as it is.
func asWholes(wholes []uint64, cells []float64, scale float64) (largest uint64, exact bool) {
	for i, v := range cells {
		if wholes[i] = 0; math.IsNaN(v) {
			continue
		}
		scaled := v*scale + 0.5
		if math.Signbit(v) || scaled >= 1<<53 || float64(int64(scaled))/scale != v {
			return 0, false
		}
		wholes[i] = uint64(int64(scaled)) + 1
		largest = max(largest, wholes[i])
	}
	return largest, true
}

// storedCells reads a chunk of either kind.
type storedCells struct {
	bytes []byte
	width int
	scale float64
}

func openCells(chunk []byte, count int) (storedCells, error) {
	if len(chunk) == floatBytes*count {
		return storedCells{chunk, floatBytes, 0}, nil
	}
	if len(chunk) < decimalHead || chunk[0] == 0 || chunk[0] >= floatBytes || len(chunk) != decimalHead+int(chunk[0])*count+padding {
		return storedCells{}, errors.New("the workspace is damaged: a block does not fit its axes")
	}
	return storedCells{chunk[decimalHead:], int(chunk[0]), math.Pow10(int(chunk[1]))}, nil
}

// overlay copies the cells from first on that are not missing to their places in row, unless that is -1.
func (c storedCells) overlay(row []float64, first int, places []int) {
	cells := c.bytes[first*c.width:]
	if c.width == floatBytes {
		for i, place := range places {
			if v := math.Float64frombits(binary.LittleEndian.Uint64(cells[i*floatBytes:])); place >= 0 && !math.IsNaN(v) {
				row[place] = v
			}
		}
		return
	}
	mask := uint64(1)<<(8*c.width) - 1
	for i, place := range places {
		if whole := binary.LittleEndian.Uint64(cells[i*c.width:]) & mask; place >= 0 && whole > 0 {
			row[place] = float64(int64(whole-1)) / c.scale
		}
	}
}
