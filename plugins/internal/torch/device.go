package torch

import (
	"errors"
	"fmt"

	"github.com/sugarme/gotch/libtch"

	"tidings/plugins/sdk"
)

// Device is where and how precisely to compute. The zero Device is the CPU in float32.
type Device struct {
	CUDA bool
	// BFloat16 runs matrix products in bfloat16. Weights stay in float32.
	BFloat16 bool
	// OneThread suits a model whose operations are too small to be worth sharing between cores.
	OneThread bool
	// OneDNN multiplies large dense layers on the CPU through oneDNN, not MKL.
	OneDNN bool
	// Pads lays batches out in few shapes, so that a Replayer can reuse its steps. Only a GPU gains from it.
	Pads bool
}

// Devices names the devices that this machine and this build can use.
func Devices() []string {
	if libtch.AtcCudaDeviceCount() > 0 {
		return []string{sdk.DeviceCPU, sdk.DeviceCUDA}
	}
	return []string{sdk.DeviceCPU}
}

// Choose resolves one of the sdk's device names. It takes a GPU if it may, and
// there bfloat16 if the GPU has it.
func Choose(name string) (Device, error) {
	switch {
	case name == sdk.DeviceCPU:
		return Device{}, nil
	case name != sdk.DeviceCUDA && name != sdk.DeviceAuto && name != "":
		return Device{}, fmt.Errorf("there is no device %q; use auto, cpu or cuda", name)
	case libtch.AtcCudaDeviceCount() > 0:
		return Device{CUDA: true, Pads: true, BFloat16: cudaHasBFloat16()}, nil
	case name != sdk.DeviceCUDA:
		return Device{}, nil
	case cudaBuilt():
		return Device{}, errors.New("CUDA was requested, but no NVIDIA GPU is visible; " +
			"use --device cpu, or check nvidia-smi, the driver's version and CUDA_VISIBLE_DEVICES")
	default:
		return Device{}, errors.New("CUDA was requested, but this plugin was built for the CPU alone; " +
			"use --device cpu, or run make on a machine with an NVIDIA GPU")
	}
}

// Name is the sdk's name for the device.
func (d Device) Name() string {
	if d.CUDA {
		return sdk.DeviceCUDA
	}
	return sdk.DeviceCPU
}

// Precision is "bfloat16" or "float32".
func (d Device) Precision() string {
	if d.BFloat16 {
		return "bfloat16"
	}
	return "float32"
}

// OneCore reports whether work on the device keeps a single core busy, and no GPU.
func (d Device) OneCore() bool { return d.OneThread && !d.CUDA }

// index is gotch's number for the device.
func (d Device) index() int32 {
	if d.CUDA {
		return 0
	}
	return -1
}
