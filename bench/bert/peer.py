"""The plugin's work, done by transformers at its best ordinary settings."""

# Parts of transformers have no types.
# mypy: allow-untyped-calls

import math
import random
from dataclasses import dataclass

import torch
import transformers
from transformers import AutoTokenizer, BatchEncoding, BertConfig, BertForSequenceClassification

MAX_LENGTH = 128
POOL_BATCHES = 50


@dataclass(frozen=True)
class Training:
    """The settings of a fit, named as the plugin's parameters."""

    epochs: int
    batch_size: int
    learning_rate: float
    warmup: float = 0.1
    weight_decay: float = 0.01
    max_grad_norm: float = 1.0


class Peer:
    """A checkpoint with SDPA, fused AdamW, the fast tokenizer and length-grouped batches."""

    def __init__(self, name: str, device: str = "cpu", *, bfloat16: bool = False, dropout: bool = True) -> None:
        """Load a checkpoint, with a random classifier if it has none."""
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.device = device
        self.bfloat16 = bfloat16
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        config = BertConfig.from_pretrained(name, attn_implementation="sdpa")
        if not dropout:
            config.hidden_dropout_prob = config.attention_probs_dropout_prob = 0.0
        self.model = BertForSequenceClassification.from_pretrained(name, config=config)
        torch.backends.cuda.enable_cudnn_sdp(False)  # it plans every new shape, which is far slower
        self.move(device)

    def move(self, device: str) -> None:
        """Put the weights on a device."""
        torch.nn.Module.to(self.model, device)

    def logits(self, texts: list[str]) -> torch.Tensor:
        """Return each text's logits, on the CPU."""
        sequences = self._encode(texts)
        order = sorted(range(len(texts)), key=lambda i: len(sequences[i]))
        self.model.eval()
        with torch.inference_mode(), self._precision():
            batches = chunks(order, 32 if self.device == "cpu" else 512)
            logits = torch.cat([self.model(**self._pad(sequences, batch)).logits for batch in batches])
            return logits.float().cpu()[torch.tensor(order).argsort()]

    def fit(self, texts: list[str], classes: list[int], training: Training) -> list[float]:
        """Fine-tune with balanced class weights, and return the loss of each step."""
        sequences = self._encode(texts)
        targets = torch.tensor(classes)
        sizes = targets.bincount()
        weights = (len(classes) / (len(sizes) * sizes)).to(self.device)
        optimiser = self._optimiser(training)
        steps = training.epochs * math.ceil(len(texts) / training.batch_size)
        schedule = transformers.get_linear_schedule_with_warmup(optimiser, math.ceil(training.warmup * steps), steps)

        self.model.train()
        losses = []
        for _ in range(training.epochs):
            for batch in grouped_batches([len(sequence) for sequence in sequences], training.batch_size):
                with self._precision():
                    logits = self.model(**self._pad(sequences, batch)).logits
                    wanted = targets[batch].to(self.device)
                    loss = torch.nn.functional.cross_entropy(logits, wanted, weights, reduction="none").mean()
                torch.autograd.backward(loss)
                torch.nn.utils.clip_grad_norm_(self.model.parameters(), training.max_grad_norm)
                optimiser.step()
                schedule.step()
                optimiser.zero_grad()
                losses.append(loss.detach())
        return [loss.item() for loss in losses]

    def _optimiser(self, training: Training) -> torch.optim.AdamW:
        dense = {module.weight for module in self.model.modules() if isinstance(module, torch.nn.Linear)}
        groups = [
            {"params": [p for p in self.model.parameters() if p in dense], "weight_decay": training.weight_decay},
            {"params": [p for p in self.model.parameters() if p not in dense], "weight_decay": 0.0},
        ]
        return torch.optim.AdamW(groups, lr=training.learning_rate, fused=True)

    def _precision(self) -> torch.autocast:
        return torch.autocast(self.device, torch.bfloat16, enabled=self.bfloat16)

    def _encode(self, texts: list[str]) -> list[list[int]]:
        limit = min(MAX_LENGTH, self.model.config.max_position_embeddings)
        sequences: list[list[int]] = self.tokenizer(
            texts, truncation=True, max_length=limit, return_attention_mask=False, return_token_type_ids=False
        )["input_ids"]
        return sequences

    def _pad(self, sequences: list[list[int]], batch: list[int]) -> BatchEncoding:
        padded: BatchEncoding = self.tokenizer.pad({"input_ids": [sequences[i] for i in batch]}, return_tensors="pt")
        return padded.to(self.device)


def chunks(indices: list[int], size: int) -> list[list[int]]:
    """Cut indices into runs of the given size."""
    return [indices[start : start + size] for start in range(0, len(indices), size)]


def grouped_batches(lengths: list[int], size: int) -> list[list[int]]:
    """Deal indices into batches of similar length, in random order."""
    pools = chunks(random.sample(range(len(lengths)), len(lengths)), size * POOL_BATCHES)
    batches = [batch for pool in pools for batch in chunks(sorted(pool, key=lengths.__getitem__), size)]
    return random.sample(batches, len(batches))
