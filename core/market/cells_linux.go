package market

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// adviseHugePages asks for memory that has not been touched yet to come in 2 MB
// pages. Faulting a panel in 4 KB at a time takes longer than filling it.
func adviseHugePages(cells []float64) {
	const worthIt = 4 << 20
	if size := len(cells) * 8; size >= worthIt { // Go aligns so large a slice to a page
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&cells[0])), size), unix.MADV_HUGEPAGE) // only advice
	}
}
