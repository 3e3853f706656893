#pragma once
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  int64_t bytes, peak, allocations, failures;
} memory_use;

// From now on the CPU's tensors may take cap bytes, and count allocations from the first-th fail. 0 means no cap.
void memory_watch(int64_t cap, int64_t first, int64_t count);
memory_use memory_read(void);
void memory_unwatch(void);
// Lets the GPU's allocator take only so many bytes more than it needs now, or all for 0. It is false if this build cannot.
bool memory_cap_gpu(int64_t spare);

#ifdef __cplusplus
}
#endif
