#include "guarded.h"
#include "shim.h"

#ifdef TIDINGS_CUDA_GRAPHS
#include <ATen/cuda/CUDAGraph.h>
#include <ATen/ops/empty.h>

using at::cuda::CUDAGraph;

bool shim_has_graphs(void) { return true; }

// CUDA cannot capture its default stream.
char *shim_use_stream(void) {
  return guarded([] {
    static const auto stream = c10::cuda::getStreamFromPool();
    c10::cuda::setCurrentCUDAStream(stream);
  });
}

char *shim_graph_begin(void **graph, void *sibling) {
  return guarded([&] {
    if (!sibling) {
      c10::cuda::CUDACachingAllocator::emptyCache(); // graphs cannot use what earlier work left cached
      // The generator takes two numbers for the first graph. If memory ran out there and not here, the graph's destructor would throw.
      const auto number = at::TensorOptions(at::kCUDA).dtype(at::kLong);
      const auto seed = at::empty({1}, number), offset = at::empty({1}, number);
    }
    const auto pool = sibling ? static_cast<CUDAGraph *>(sibling)->pool() : at::cuda::MempoolId_t{0, 0};
    auto *made = new CUDAGraph();
    *graph = made;
    made->capture_begin(pool, cudaStreamCaptureModeThreadLocal);
  });
}

char *shim_graph_end(void *graph) {
  return guarded([&] { static_cast<CUDAGraph *>(graph)->capture_end(); });
}

char *shim_graph_replay(void *graph) {
  return guarded([&] { static_cast<CUDAGraph *>(graph)->replay(); });
}

void shim_graph_free(void *graph) { delete static_cast<CUDAGraph *>(graph); }

#else

bool shim_has_graphs(void) { return false; }
char *shim_use_stream(void) { return nullptr; }
char *shim_graph_begin(void **, void *) { return strdup("this build has no CUDA graphs"); }
char *shim_graph_end(void *) { return nullptr; }
char *shim_graph_replay(void *) { return nullptr; }
void shim_graph_free(void *) {}

#endif
