// What Tidings needs of libtorch and gotch does not wrap. A tensor is gotch's: a torch::Tensor *.
// A char * is NULL, or an error message for the caller to free.
#pragma once
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  void *tensor;
  char *error;
} shim_result;

typedef struct {
  double rate, beta1, beta2, epsilon, weight_decay, max_norm;
} shim_adamw_options;

typedef struct {
  void *value, *mean, *square; // a parameter and its two moments
  bool decays;
} shim_adamw_state;

bool shim_cuda_built(void);
bool shim_cuda_has_bfloat16(void);
char *shim_seed_cuda(uint64_t seed);
char *shim_fill(void *tensor, void *values);
void shim_use_threads(bool one);
void shim_autocast(bool cuda, bool enabled);
void shim_release_memory(void);
char *shim_empty_cache(void);
void shim_discard_gradient(void *parameter);
shim_result shim_gelu(void *input, bool approximate);
bool shim_onednn_is_faster(void);
shim_result shim_onednn_linear(void *input, void *weight, void *bias);
shim_result shim_attention(void *query, void *key, void *value, void *mask, double dropout);
shim_result shim_dropout_mask(void *like, double rate, uint64_t seed);
shim_result shim_gru_cell(void *input, void *recurrent, void *state);
char *shim_adamw_step(shim_adamw_state *states, int count, void *step, void *rate, shim_adamw_options options);

// CUDA graphs. A build without CUDA's headers has none.
bool shim_has_graphs(void);
char *shim_use_stream(void);
// A graph shares the memory of sibling, unless that is NULL.
char *shim_graph_begin(void **graph, void *sibling);
char *shim_graph_end(void *graph);
char *shim_graph_replay(void *graph);
void shim_graph_free(void *graph);

#ifdef __cplusplus
}
#endif
