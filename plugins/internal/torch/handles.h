#pragma once
#include "guarded.h"
#include "shim.h"

#include <ATen/core/Tensor.h>

inline at::Tensor &tensor(void *handle) { return *static_cast<at::Tensor *>(handle); }

// computed hands Go a new tensor, or the reason that there is none.
template <class Compute> shim_result computed(Compute compute) {
  shim_result result{};
  result.error = guarded([&] { result.tensor = new at::Tensor(compute()); });
  return result;
}
