"""rpnn in PyTorch: nn.GRU on batches of similar length, with the data on the device and the plugin's settings."""

import time

import torch
from torch import Tensor, nn

from training import DEVICE

EPOCHS, BATCH_SIZE, POOL_BATCHES, WIDTH, HIDDEN, DROPOUT = 3, 256, 50, 100, 64, 0.2


def epoch_seconds(titles: list[list[int]], labels: list[int], split: int) -> float:
    """Train on the titles before split, with two checks an epoch on the rest. Padding them is not timed."""
    sizes = torch.tensor([len(words) for words in titles])
    ids = nn.utils.rnn.pad_sequence([torch.tensor(words) for words in titles], batch_first=True).to(DEVICE)
    ends, targets = (sizes - 1).to(DEVICE), torch.tensor(labels, dtype=torch.float32, device=DEVICE)
    vectors = torch.randn(int(ids.max()) + 1, WIDTH, device=DEVICE)
    gru, output, dropout = nn.GRU(WIDTH, HIDDEN, batch_first=True), nn.Linear(HIDDEN, 1), nn.Dropout(DROPOUT)
    model = nn.ModuleList([gru, output, dropout]).to(DEVICE)
    optimiser = torch.optim.AdamW(model.parameters(), lr=3e-3, fused=True)

    def batches(rows: Tensor, size: int) -> list[tuple[Tensor, int]]:
        rows = torch.cat([pool[sizes[pool].argsort()] for pool in rows.split(size * POOL_BATCHES)])
        longest = [int(sizes[batch].max()) for batch in rows.split(size)]
        return list(zip(rows.to(DEVICE).split(size), longest, strict=True))

    def loss(rows: Tensor, longest: int) -> Tensor:
        states = gru(dropout(vectors[ids[rows, :longest]]))[0]
        last = states[torch.arange(len(rows), device=DEVICE), ends[rows]]
        return nn.functional.mse_loss(output(dropout(last)).squeeze(1), targets[rows])

    held, start = batches(torch.arange(split, len(titles)), 4096), time.perf_counter()
    for _ in range(EPOCHS):
        epoch = batches(torch.randperm(split), BATCH_SIZE)
        for step, batch in enumerate(epoch, 1):
            loss(*batch).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            if step in (len(epoch) // 2, len(epoch)):
                with torch.inference_mode():
                    model.eval()
                    torch.stack([loss(*checked) for checked in held]).mean().item()
                    model.train()
    return (time.perf_counter() - start) / EPOCHS
