// Forced into every C++ file of a cgo build with -include, and active in gotch v0.9.1's alone.
// The operators below changed their signatures after libtorch 2.1, for which gotch was written.
// Tidings uses none of them, so calling one is an error.
#pragma once
#if __has_include(<torch_api_generated.cpp.h>)
#include <torch/torch.h>

namespace torch {
template <class... A> [[noreturn]] Tensor gotch_changed(A &&...) {
  throw std::runtime_error("operator not available through gotch");
}
template <class... A> [[noreturn]] std::tuple<Tensor, Tensor> gotch_changed_pair(A &&...) {
  throw std::runtime_error("operator not available through gotch");
}
} // namespace torch

#define _cslt_sparse_mm gotch_changed
#define _scaled_mm gotch_changed_pair
#define _scaled_mm_out gotch_changed_pair
#endif
