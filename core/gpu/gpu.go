// Package gpu reads how much memory NVIDIA's GPUs have in use.
package gpu

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
)

// Memory is what all programs together use of one GPU.
type Memory struct {
	Index    int `json:"index" doc:"As nvidia-smi numbers it"`
	UsedMiB  int `json:"used_mib"`
	TotalMiB int `json:"total_mib"`
}

// Read asks nvidia-smi. It leaves out a GPU that gives no figures, which reads [N/A].
func Read(ctx context.Context) (gpus []Memory, err error) {
	lines, err := exec.CommandContext(ctx, "nvidia-smi", "--query-gpu=index,memory.used,memory.total", "--format=csv,noheader,nounits").Output()
	for line := range strings.Lines(string(lines)) {
		var m Memory
		if _, err := fmt.Sscanf(line, "%d, %d, %d", &m.Index, &m.UsedMiB, &m.TotalMiB); err == nil {
			gpus = append(gpus, m)
		}
	}
	return gpus, err
}
