"""The plugin's explanations, made by Captum and transformers."""

# Captum and parts of transformers have no types.
# mypy: allow-untyped-calls

import torch
from captum.attr import InputXGradient, IntegratedGradients, Saliency  # type: ignore[import-untyped, unused-ignore]

from peer import Peer


class Explainer:
    """Explains the score, the mean of the classes' values, in a text's word embeddings."""

    def __init__(self, peer: Peer, values: list[float]) -> None:
        """Freeze the peer's weights, so that no gradient is computed for them."""
        self.peer = peer
        self.values = torch.tensor(values, device=peer.device)
        peer.model.eval().requires_grad_(False)

    def integrated_gradients(self, text: str, steps: int = 50) -> list[float]:
        """Return each token's weight, from a text that is blank but for [CLS] and [SEP]."""
        words, blank, windows = self._embed(text)
        method = IntegratedGradients(self._score)
        weights = method.attribute(words, blank, None, windows, steps, internal_batch_size=50)
        return list(weights.sum(-1)[0].tolist())

    def miss(self, text: str, steps: int) -> float:
        """Return how far the integrated gradients' sum is from the score less the base, as a share of that."""
        words, blank, windows = self._embed(text)
        difference = float(self._score(words, *windows) - self._score(blank, *windows))
        return abs(sum(self.integrated_gradients(text, steps)) - difference) / max(abs(difference), 0.01)

    def gradient_x_input(self, text: str) -> list[float]:
        """Return each token's embedding times the gradient."""
        words, _, windows = self._embed(text)
        weights = InputXGradient(self._score).attribute(words.requires_grad_(), additional_forward_args=windows)
        return list(weights.sum(-1)[0].tolist())

    def gradient_norm(self, text: str) -> list[float]:
        """Return the length of the gradient in each token."""
        words, _, windows = self._embed(text)
        weights = Saliency(self._score).attribute(words.requires_grad_(), additional_forward_args=windows)
        return list(weights.norm(dim=-1)[0].tolist())

    def record(self, text: str) -> dict[str, object]:
        """Return all that the Go tests compare. The attention is the first window's, by the first layer's last head."""
        words, blank, windows = self._embed(text)
        sequences, _, shares = self.peer.encode([text])
        self.peer.model.set_attn_implementation("eager")
        outputs = [self.peer.model.bert(torch.tensor([ids]), output_attentions=True) for ids in sequences]
        self.peer.model.set_attn_implementation("sdpa")
        windowed = zip(outputs, shares, strict=True)
        return {
            "score": self._score(words, *windows).item(),
            "base": self._score(blank, *windows).item(),
            "norm": self.gradient_norm(text),
            "input": self.gradient_x_input(text),
            "integrated": self.integrated_gradients(text),
            "converged": self.integrated_gradients(text, 300),
            "heeded": torch.cat([o.attentions[-1][0, :, 0].mean(0) * s for o, s in windowed]).tolist(),
            "attention": outputs[0].attentions[0][0, -1].flatten().tolist(),
            "vector": (shares @ torch.cat([o.pooler_output for o in outputs])).tolist(),
        }

    def _embed(self, text: str) -> tuple[torch.Tensor, torch.Tensor, tuple[list[int], list[float]]]:
        sequences, _, shares = self.peer.encode([text])
        blanks = [[ids[0], *[self.peer.tokenizer.pad_token_id] * (len(ids) - 2), ids[-1]] for ids in sequences]
        ids = torch.tensor([[token for window in side for token in window] for side in (sequences, blanks)])
        words, blank = self.peer.model.get_input_embeddings()(ids.to(self.peer.device)).split(1)
        return words, blank, ([len(window) for window in sequences], shares.tolist())

    def _score(self, words: torch.Tensor, lengths: list[int], shares: list[float]) -> torch.Tensor:
        windows = zip(words.split(lengths, dim=1), shares, strict=True)  # type: ignore[no-untyped-call, unused-ignore]
        logits = torch.stack([share * self.peer.model(inputs_embeds=window).logits for window, share in windows])
        return logits.sum(0).softmax(-1) @ self.values
