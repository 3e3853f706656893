"""The plugin's work, done by transformers at its best ordinary settings."""

# Parts of transformers have no types.
# mypy: allow-untyped-calls

import itertools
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
        """Return each text's logits, on the CPU: the mean of its windows', weighted by their tokens."""
        sequences, owners, shares = self.encode(texts)
        order = sorted(range(len(sequences)), key=lambda i: len(sequences[i]))
        self.model.eval()
        with torch.inference_mode(), self._precision():
            batches = chunks(order, 32 if self.device == "cpu" else 512)
            logits = torch.cat([self.model(**self._pad(sequences, batch)).logits for batch in batches])
            weighted = logits.float().cpu() * shares[order, None]
            return torch.zeros(len(texts), logits.shape[1]).index_add(0, owners[order], weighted)

    def fit(self, texts: list[str], classes: list[int], training: Training) -> list[float]:
        """Fine-tune with balanced class weights, and return the loss of each step."""
        sequences, owners, shares = self.encode(texts)
        targets = torch.tensor(classes)[owners]
        sizes = torch.tensor(classes).bincount()
        weights = (shares * len(sequences) / (len(sizes) * sizes[targets])).to(self.device)
        optimiser = self._optimiser(training)
        steps = training.epochs * math.ceil(len(sequences) / training.batch_size)
        schedule = transformers.get_linear_schedule_with_warmup(optimiser, math.ceil(training.warmup * steps), steps)

        self.model.train()
        losses = []
        for _ in range(training.epochs):
            for batch in grouped_batches([len(sequence) for sequence in sequences], training.batch_size):
                with self._precision():
                    logits = self.model(**self._pad(sequences, batch)).logits
                    wanted = targets[batch].to(self.device)
                    each = torch.nn.functional.cross_entropy(logits, wanted, reduction="none")
                    loss = (each * weights[batch]).mean()
                torch.autograd.backward(loss)
                torch.nn.utils.clip_grad_norm_(self.model.parameters(), training.max_grad_norm)
                optimiser.step()
                schedule.step()
                optimiser.zero_grad()
                losses.append(loss.detach())
        return [loss.item() for loss in losses]

    def encode(self, texts: list[str]) -> tuple[list[list[int]], torch.Tensor, torch.Tensor]:
        """Return the ids of every window, the index of its text, and its share of that text's tokens."""
        room = min(MAX_LENGTH, self.model.config.max_position_embeddings) - 2
        encoded = self.tokenizer(
            texts, add_special_tokens=False, return_attention_mask=False, return_token_type_ids=False
        )
        first, last = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        sequences, owners, shares = [], [], []
        for owner, ids in enumerate(encoded["input_ids"]):
            cuts = [0, len(ids)]
            if len(ids) > room:
                cuts = window_cuts(encoded[owner].tokens, encoded[owner].offsets, room)
            for start, end in itertools.pairwise(cuts):
                sequences.append([first, *ids[start:end], last])
                owners.append(owner)
                shares.append((end - start) / len(ids) if ids else 1.0)
        return sequences, torch.tensor(owners), torch.tensor(shares)

    def _optimiser(self, training: Training) -> torch.optim.AdamW:
        dense = {module.weight for module in self.model.modules() if isinstance(module, torch.nn.Linear)}
        groups = [
            {"params": [p for p in self.model.parameters() if p in dense], "weight_decay": training.weight_decay},
            {"params": [p for p in self.model.parameters() if p not in dense], "weight_decay": 0.0},
        ]
        return torch.optim.AdamW(groups, lr=training.learning_rate, fused=True)

    def _precision(self) -> torch.autocast:
        return torch.autocast(self.device, torch.bfloat16, enabled=self.bfloat16)

    def _pad(self, sequences: list[list[int]], batch: list[int]) -> BatchEncoding:
        padded: BatchEncoding = self.tokenizer.pad({"input_ids": [sequences[i] for i in batch]}, return_tensors="pt")
        return padded.to(self.device)


def window_cuts(tokens: list[str], offsets: list[tuple[int, int]], room: int) -> list[int]:
    """Return where the windows start and end: after a clause or else a word, if that leaves them over half full."""
    cuts = [0]
    while len(tokens) - cuts[-1] > room:
        allowed = range(cuts[-1] + room // 2 + 1, cuts[-1] + room + 1)
        clauses = [
            i
            for i in allowed
            if tokens[i - 1] in set("。！？；，")
            or (tokens[i - 1] in set(".!?;,") and offsets[i][0] > offsets[i - 1][1])
        ]
        words = [i for i in allowed if not tokens[i].startswith("##")]
        cuts.append(max(clauses or words or allowed))
    return [*cuts, len(tokens)]


def chunks(indices: list[int], size: int) -> list[list[int]]:
    """Cut indices into runs of the given size."""
    return [indices[start : start + size] for start in range(0, len(indices), size)]


def grouped_batches(lengths: list[int], size: int) -> list[list[int]]:
    """Deal indices into batches of similar length, in random order."""
    pools = chunks(random.sample(range(len(lengths)), len(lengths)), size * POOL_BATCHES)
    batches = [batch for pool in pools for batch in chunks(sorted(pool, key=lengths.__getitem__), size)]
    return random.sample(batches, len(batches))
