package weights

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// mostOpcodes allows some thousand tensors. BERT-large has 400.
const mostOpcodes = 200_000

// pickleLength returns how many bytes the first pickle in data takes. It admits only the opcodes of pickle's
// binary protocols that a state dictionary needs, and only lengths that data holds, since gopickle allocates whatever they claim.
func pickleLength(data []byte) (int, error) {
	rest := data
	for range mostOpcodes {
		if len(rest) == 0 {
			return 0, io.ErrUnexpectedEOF
		}
		opcode := rest[0]
		if rest = rest[1:]; opcode == '.' {
			return len(data) - len(rest), nil
		}
		size, err := argumentLength(opcode, rest)
		if err != nil {
			return 0, err
		}
		if size > len(rest) {
			return 0, io.ErrUnexpectedEOF
		}
		rest = rest[size:]
	}
	return 0, errors.New("it lists too many objects")
}

func argumentLength(opcode byte, rest []byte) (int, error) {
	// counted is the length of a little-endian count of some width, and of the bytes that it counts.
	counted := func(width int) int {
		count := 0
		for i := min(width, len(rest)) - 1; i >= 0; i-- {
			count = min(count<<8|int(rest[i]), len(rest))
		}
		return width + count
	}
	switch opcode {
	case '(', ')', ']', '}', 'N', 'Q', 'R', 'a', 'b', 'e', 's', 't', 'u', 0x85, 0x86, 0x87, 0x88, 0x89, 0x93, 0x94:
		return 0, nil
	case 'K', 'h', 'q', 0x80:
		return 1, nil
	case 'M':
		return 2, nil
	case 'J', 'j', 'r':
		return 4, nil
	case 'G':
		return 8, nil
	case 'U', 0x8a, 0x8c:
		return counted(1), nil
	case 'T', 'X':
		return counted(4), nil
	case 0x95: // a frame holds opcodes, which are read in their turn
		if counted(8) > len(rest) {
			return 0, io.ErrUnexpectedEOF
		}
		return 8, nil
	case 'c': // a module and a name, a line each
		lines := bytes.SplitN(rest, []byte("\n"), 3)
		if len(lines) < 3 {
			return 0, io.ErrUnexpectedEOF
		}
		module, name := string(lines[0]), string(lines[1])
		_, err := findClass(module, name)
		return len(module) + len(name) + 2, err
	default:
		return 0, fmt.Errorf("it has the pickle opcode %#x, and only plain weights are read", opcode)
	}
}
