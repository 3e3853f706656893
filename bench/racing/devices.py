"""Name the device of the benchmarks that use PyTorch."""

import torch


def device_name() -> str:
    """Return CPU, or the GPU's short name, such as H100."""
    if not torch.cuda.is_available():
        return "CPU"
    words = str(torch.cuda.get_device_name()).replace("-", " ").split()
    unbranded = [word for word in words if word not in ("NVIDIA", "GeForce", "Tesla")]
    return " ".join(unbranded[: 2 if unbranded[0].isalpha() else 1])
