// A dense layer whose weights are constants, for gradients in its input alone. It multiplies through
// oneDNN, since MKL leaves AVX-512 unused on AMD's processors and is then half as fast.
#include "handles.h"

#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/linear.h>
#include <torch/csrc/autograd/custom_function.h>

namespace {

at::Tensor product(const at::Tensor &input, const at::Tensor &weight, const std::optional<at::Tensor> &bias) {
  // oneDNN compiles a kernel for each shape, which a small product does not repay.
  constexpr int64_t fewest_multiplications = 1 << 26;
  static const auto onednn = c10::Dispatcher::singleton().findSchema({"mkldnn::_linear_pointwise", ""});
  if (!onednn || input.numel() * weight.size(0) < fewest_multiplications) return at::linear(input, weight, bias);
  torch::jit::Stack stack{input, weight, bias, "none", c10::List<std::optional<at::Scalar>>(), ""};
  onednn->callBoxed(stack);
  return stack.front().toTensor();
}

struct FrozenLinear : torch::autograd::Function<FrozenLinear> {
  static at::Tensor forward(torch::autograd::AutogradContext *context, const at::Tensor &input, const at::Tensor &weight, const at::Tensor &bias) {
    context->save_for_backward({weight});
    return product(input, weight, bias);
  }

  static torch::autograd::variable_list backward(torch::autograd::AutogradContext *context, torch::autograd::variable_list gradients) {
    return {product(gradients[0], context->get_saved_variables()[0].t(), std::nullopt), {}, {}};
  }
};

} // namespace

shim_result shim_frozen_linear(void *input, void *weight, void *bias) {
  return computed([&] { return FrozenLinear::apply(tensor(input), tensor(weight), tensor(bias)); });
}
