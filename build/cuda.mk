# Every check and benchmark of the CUDA paths.

.PHONY: check-cuda cuda-plugins cuda-runs cuda-pretrained

# A step that fails spares the others, since a GPU may be at hand only once.
check-cuda: ## Test and time every CUDA path on this machine's GPU; needs TIDINGS_TEST_DATA
	@nvidia-smi -L || { echo "there is no NVIDIA GPU here" >&2; exit 1; }
	@test -d $(REAL_DATA)
	@$(MAKE) --no-print-directory programs peers
	$(PEER_PYTHON) -c 'import torch; assert torch.cuda.is_available(), "PyTorch sees no GPU"'
	@$(MAKE) --no-print-directory --keep-going cuda-plugins cuda-runs cuda-pretrained check-bert check-explain bench-han bench-bert bench-study

cuda-plugins:
	go test -count=1 -timeout=15m ./plugins/...

cuda-runs:
	TIDINGS_REQUIRE_GPU=1 $(PLAIN) go test -count=1 -timeout=30m -v -run OnAGPU ./app/e2e

cuda-pretrained:
	$(PLAIN) go test -count=1 -timeout=30m -tags long -v -run Pretrained ./app/e2e
