// A dense layer that multiplies through oneDNN, in float32. libtorch's own goes through MKL, which
// leaves AVX-512 unused on AMD's processors and is then half as fast.
#include "handles.h"

#include <ATen/Context.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/mkldnn_linear_backward_weights.h>
#include <torch/csrc/autograd/custom_function.h>

namespace {

// oneDNN compiles a kernel for each shape, which a small product does not repay.
constexpr int64_t fewest_multiplications = 1 << 25;

at::Tensor product(const at::Tensor &input, const at::Tensor &weight, const std::optional<at::Tensor> &bias) {
  static const auto linear = c10::Dispatcher::singleton().findSchemaOrThrow("mkldnn::_linear_pointwise", "");
  torch::jit::Stack stack{input, weight, bias, "none", c10::List<std::optional<at::Scalar>>(), ""};
  linear.callBoxed(stack);
  return stack.front().toTensor();
}

struct Linear : torch::autograd::Function<Linear> {
  static at::Tensor forward(torch::autograd::AutogradContext *context, const at::Tensor &input, const at::Tensor &weight, const at::Tensor &bias) {
    const bool learned = weight.requires_grad() || bias.requires_grad();
    context->save_for_backward({learned ? input : at::Tensor(), weight});
    return product(input, weight, bias);
  }

  static torch::autograd::variable_list backward(torch::autograd::AutogradContext *context, torch::autograd::variable_list slopes) {
    const auto saved = context->get_saved_variables();
    const auto &input = saved[0], &weight = saved[1], slope = slopes[0].contiguous();
    at::Tensor of_input, of_weight, of_bias;
    if (context->needs_input_grad(0)) of_input = product(slope, weight.t(), std::nullopt);
    if (input.defined()) std::tie(of_weight, of_bias) = at::mkldnn_linear_backward_weights(slope.to_mkldnn(), input.to_mkldnn(), weight, true);
    return {of_input, of_weight, of_bias};
  }
};

} // namespace

bool shim_onednn_is_faster(void) {
#ifdef __x86_64__
  return at::hasMKLDNN() && __builtin_cpu_is("amd") && __builtin_cpu_supports("avx512f");
#else
  return false;
#endif
}

shim_result shim_onednn_linear(void *input, void *weight, void *bias) {
  return computed([&] {
    const auto &x = tensor(input), &w = tensor(weight), &b = tensor(bias);
    const bool suits = at::hasMKLDNN() && x.dim() == 2 && x.numel() * w.size(0) >= fewest_multiplications;
    return suits ? Linear::apply(x, w, b) : at::linear(x, w, b);
  });
}
