#include "handles.h"

#include <ATen/ATen.h>
#include <ATen/DeviceAccelerator.h>
#include <ATen/Parallel.h>
#include <ATen/autocast_mode.h>
#include <c10/core/GradMode.h>
#include <malloc.h>

#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

__attribute__((constructor)) void tune_process() {
  // By default glibc hands each large tensor back to the kernel, and every step pays for its page
  // faults again. One heap that is trimmed only when a session ends reuses the memory instead.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  // LLVM's OpenMP threads spin for 200 ms between operations, which on a busy machine starves the
  // thread that they are waiting for.
  setenv("KMP_BLOCKTIME", "200us", /*overwrite=*/0);
  // oneDNN compiles and keeps a kernel for each shape that it meets. Packed batches seldom repeat
  // a shape, so memory would grow from step to step.
  at::globalContext().setUserEnabledMkldnn(false);
  // Where it is called by name, it and libtorch keep only about the kernels of one step.
  setenv("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "32", /*overwrite=*/0);
  setenv("LRU_CACHE_CAPACITY", "32", /*overwrite=*/0);
  // cuDNN's attention likewise plans each new shape, which takes longer than many steps.
  at::globalContext().setSDPUseCuDNN(false);
}

// Each element hashes its own index, so that the loop vectorises. libtorch's CPU generator draws
// one number at a time.
#ifdef __x86_64__
__attribute__((target_clones("avx2", "default")))
#endif
void fill_dropout_mask(float *mask, int64_t count, double rate, uint64_t seed) {
  const auto threshold = static_cast<uint32_t>(rate * 0x1p32);
  const auto scale = static_cast<float>(1 / (1 - rate));
  const auto low = static_cast<uint32_t>(seed), high = static_cast<uint32_t>(seed >> 32);
  for (int64_t i = 0; i < count; i++) {
    uint32_t bits = (static_cast<uint32_t>(i) + low) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 16) ^ high) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
    mask[i] = (bits ^ (bits >> 16)) < threshold ? 0 : scale;
  }
}

struct Group {
  std::vector<at::Tensor> values, gradients, means, squares;
};

} // namespace

bool shim_cuda_built(void) { return at::detail::getCUDAHooks().hasCUDART(); }

// This hook tests for compute capability 8, which no other call reveals without CUDA's headers.
bool shim_cuda_has_bfloat16(void) {
  bool has = false;
  free(guarded([&] { has = at::detail::getCUDAHooks().supportsBFloat16ConvolutionWithCuDNNv8(); }));
  return has;
}

char *shim_seed_cuda(uint64_t seed) {
  return guarded([&] { at::manual_seed(seed); });
}

// A small copy to a GPU goes through pinned memory, so that it waits for no earlier work.
char *shim_fill(void *into, void *values) {
  return guarded([&] {
    constexpr size_t most_pinned = 4 << 20;
    auto &target = tensor(into);
    const auto host = target.options().device(at::kCPU);
    if (target.is_cpu()) {
      std::memcpy(target.data_ptr(), values, target.nbytes());
    } else if (target.nbytes() > most_pinned) {
      target.copy_(at::from_blob(values, target.sizes(), host));
    } else if (target.numel() > 0) {
      const auto pinned = at::empty(target.sizes(), host.pinned_memory(true));
      std::memcpy(pinned.data_ptr(), values, target.nbytes());
      target.copy_(pinned, /*non_blocking=*/true);
    }
  });
}

void shim_use_threads(bool one) {
  static const int all = at::get_num_threads(); // which honours OMP_NUM_THREADS
  const int wanted = one ? 1 : all;
  if (at::get_num_threads() != wanted) at::set_num_threads(wanted);
}

void shim_autocast(bool cuda, bool enabled) {
  const auto device = cuda ? at::kCUDA : at::kCPU;
  at::autocast::set_autocast_dtype(device, at::kBFloat16);
  at::autocast::set_autocast_enabled(device, enabled);
  at::autocast::clear_cache(); // it holds casts of weights, which the optimiser is about to change
}

void shim_release_memory(void) { malloc_trim(0); }

char *shim_empty_cache(void) {
  return guarded([] { at::accelerator::emptyCache(); });
}

void shim_discard_gradient(void *parameter) { tensor(parameter).mutable_grad().reset(); }

shim_result shim_gelu(void *input, bool approximate) {
  return computed([&] { return at::gelu(tensor(input), approximate ? "tanh" : "none"); });
}

shim_result shim_attention(void *query, void *key, void *value, void *mask, double dropout) {
  return computed([&] {
    const auto bias = mask ? std::optional(tensor(mask)) : std::nullopt;
    return at::scaled_dot_product_attention(tensor(query), tensor(key), tensor(value), bias, dropout);
  });
}

shim_result shim_dropout_mask(void *like, double rate, uint64_t seed) {
  return computed([&] {
    const auto mask = at::empty(tensor(like).sizes(), at::kFloat);
    fill_dropout_mask(mask.data_ptr<float>(), mask.numel(), rate, seed);
    return mask;
  });
}

shim_result shim_gru_cell(void *input, void *recurrent, void *state) {
  return computed([&] { return std::get<0>(at::_thnn_fused_gru_cell(tensor(input), tensor(recurrent), tensor(state))); });
}

// rate, unless it is NULL, is a tensor that stands in for the option, so that a graph can follow a schedule.
char *shim_adamw_step(shim_adamw_state *states, int count, void *step, void *rate, shim_adamw_options options) {
  return guarded([&] {
    const c10::NoGradGuard no_grad;
    Group groups[2]; // without and with weight decay
    std::vector<at::Tensor> gradients;
    for (auto *state = states; state < states + count; state++) {
      auto &value = tensor(state->value);
      if (!value.grad().defined()) continue;
      gradients.push_back(std::move(value.mutable_grad()));
      auto &group = groups[state->decays];
      group.values.push_back(value);
      group.gradients.push_back(gradients.back());
      group.means.push_back(tensor(state->mean));
      group.squares.push_back(tensor(state->square));
    }
    TORCH_CHECK(!gradients.empty(), "no parameter has a gradient");

    // The fused kernel divides gradients by this as it reads them, so clipping needs no pass of its own.
    std::optional<at::Tensor> divisor;
    if (options.max_norm > 0) {
      const auto norm = at::stack(at::_foreach_norm(gradients)).norm();
      divisor = ((norm + 1e-6) / options.max_norm).clamp_min(1);
    }
    tensor(step).add_(1);
    for (const bool decays : {false, true}) {
      const auto &group = groups[decays];
      if (group.values.empty()) continue;
      const std::vector<at::Tensor> steps(group.values.size(), tensor(step));
      const auto update = [&](const auto &at_rate) {
        at::_fused_adamw_(group.values, group.gradients, group.means, group.squares, {}, steps, at_rate, options.beta1,
                          options.beta2, decays ? options.weight_decay : 0, options.epsilon,
                          /*amsgrad=*/false, /*maximize=*/false, divisor);
      };
      // The kernel takes no memory. Should it fail all the same, the message must not invite a second try.
      try {
        rate ? update(tensor(rate)) : update(options.rate);
      } catch (const c10::Error &error) {
        TORCH_CHECK(false, "an update of the weights was cut short: ", error.what_without_backtrace());
      }
    }
  });
}
