package table

import "fmt"

// The limits of docs/limits.md.
const (
	maxRecordBytes = 32 << 20
	maxCellBytes   = 4 << 20
	maxColumns     = 1 << 16
	maxRows        = 200_000_000
	maxSheetCells  = 100_000_000
	maxFiles       = 100_000
	// maxHeldBytes bounds a workbook or Parquet file in an archive, which is unpacked into memory.
	maxHeldBytes = 512 << 20
	// Beyond freeBytes, a packed file may unpack to maxRatio times its size. Real tables reach a tenth of that.
	freeBytes, maxRatio = 32 << 20, 250
)

var (
	errTooWide = fmt.Errorf("a row has more than %d columns; split the table, or look for lost line endings", maxColumns)
	errTooLong = fmt.Errorf("the table has more than %d rows; split it into several files", maxRows)
	errBomb    = fmt.Errorf("the file unpacks to more than %d times its size, which no real table does; if you trust it, unpack it or save it as .csv", maxRatio)
	hugeCell   = fmt.Sprintf("a cell has more than %d MiB; shorten it", maxCellBytes>>20)
)

// checkRatio refuses a decompression bomb.
func checkRatio(unpacked uint64, packed int64) error {
	if unpacked > freeBytes && unpacked/maxRatio > uint64(max(packed, 0)) {
		return errBomb
	}
	return nil
}

// weigh applies the limits to a row. Workbooks and Parquet files store a repeated text once, so long cells count as unpacked.
func (r *Reader) weigh(row *Row) error {
	const longCell = 256
	if r.rows++; r.rows > maxRows {
		return errTooLong
	}
	before := r.longBytes
	for i := range row.Cells {
		if size := len(row.Cells[i].Text); size > longCell {
			if r.longBytes += uint64(size); size > maxCellBytes {
				row.Fault = hugeCell
			}
		}
	}
	if r.longBytes == before || r.packedBytes == 0 {
		return nil
	}
	return checkRatio(r.longBytes, r.packedBytes)
}
