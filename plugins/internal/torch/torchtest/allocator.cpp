#include "allocator.h"

#include <c10/core/CPUAllocator.h>
#include <c10/util/Exception.h>
#ifdef TIDINGS_CUDA_GRAPHS
#include <ATen/DeviceAccelerator.h>
#include <c10/cuda/CUDACachingAllocator.h>
#endif

#include <algorithm>
#include <mutex>
#include <unordered_map>

namespace {

std::mutex lock;
std::unordered_map<void *, size_t> sizes;
memory_use use;
int64_t cap, first_failure, failure_count;

void release(void *data) {
  const std::lock_guard guard(lock);
  use.bytes -= sizes[data];
  sizes.erase(data);
  c10::GetDefaultCPUAllocator()->raw_deallocate(data);
}

// It fails with the exception and the words of CUDA's caching allocator.
struct Allocator final : c10::Allocator {
  c10::DataPtr allocate(size_t size) override {
    if (size == 0) return c10::GetDefaultCPUAllocator()->allocate(0);
    const std::lock_guard guard(lock);
    const int64_t place = use.allocations++ - first_failure, after = use.bytes + size;
    const bool fails = (place >= 0 && place < failure_count) || (cap > 0 && after > cap);
    use.failures += fails;
    TORCH_CHECK_WITH(OutOfMemoryError, !fails, "CUDA out of memory. Tried to allocate ", size, " bytes");
    void *data = c10::GetDefaultCPUAllocator()->raw_allocate(size);
    sizes[data] = size;
    use.bytes = after;
    use.peak = std::max(use.peak, after);
    return {data, data, release, c10::Device(c10::kCPU)};
  }
  c10::DeleterFnPtr raw_deleter() const override { return release; }
  void copy_data(void *to, const void *from, size_t count) const override { default_copy_data(to, from, count); }
} allocator;

} // namespace

void memory_watch(int64_t most, int64_t first, int64_t count) {
  const std::lock_guard guard(lock);
  use = {use.bytes, use.bytes, 0, 0};
  cap = most, first_failure = first, failure_count = count;
  c10::SetCPUAllocator(&allocator);
}

memory_use memory_read(void) {
  const std::lock_guard guard(lock);
  return use;
}

void memory_unwatch(void) { c10::SetCPUAllocator(c10::GetDefaultCPUAllocator()); }

bool memory_cap_gpu([[maybe_unused]] int64_t spare) {
#ifdef TIDINGS_CUDA_GRAPHS
  namespace gpu = c10::cuda::CUDACachingAllocator;
  gpu::emptyCache();
  const double needed = gpu::getDeviceStats(0).reserved_bytes[0].current, all = at::accelerator::getMemoryInfo(0).second;
  gpu::setMemoryFraction(spare > 0 ? (needed + spare) / all : 1, 0);
  return true;
#else
  return false;
#endif
}
