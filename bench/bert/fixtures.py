"""Remake the small fixtures of the Go tests, from a random model and the sentences below."""

import os
import string
from pathlib import Path

import numpy as np
import safetensors.torch
import torch
from sklearn.linear_model import Ridge  # type: ignore[import-untyped, unused-ignore]
from sklearn.metrics.pairwise import cosine_distances  # type: ignore[import-untyped, unused-ignore]
from transformers import BertConfig, BertForSequenceClassification, BertTokenizer

import reference
from attribution import Explainer
from peer import Peer

PLUGINS = Path(__file__).resolve().parents[2] / "plugins"

SENTENCES = [
    "公司业绩大幅增长",
    "公司因违规被立案调查，股价下跌",
    "业绩增长",
    "Profits rose 12% at Café Corp.",
    "losses widened",
    "*ST公司：2019年profits下跌3.5亿",
    "增长",
    "Shares fell; unprofitable again 📉",
    "公司业绩增长，" * 5 + "股价下跌，Shares fell 3.5%; unprofitable again, losses widened",
    "profits rose",
]
ODD_TEXTS = [
    "",
    " \t\n",
    "ＰＲＯＦＩＴＳ\u3000ｒｏｓｅ！“增长”——…",
    "cafe\u0301 CAFÉ İstanbul ΟΔΟΣ Straße 한국 が",
    "pro\u200bfi\u00adts\x00 ro\ufffdse\ue000 a\x0bb\x85c\u00a0d\u2028e",
    "👩\u200d💻profits 🇨🇳 公\ufe0f司 𠮷 \uf900 \U0002b820a",
    "[CLS]profits[SEP] [MASK] [sep] [UNK][PAD [[PAD]]",
    "$a+b=c^2|~`<>_ €5 ##s",
    "a" * 100,
    "a" * 101,
    "profitsж rose",
]
WORDS = ["profit", "##s", "rose", "fell", "loss", "##es", "un", "##profit", "##able", "cafe", "Café", "corp", "ST"]


def vocabulary() -> dict[str, int]:
    """Return enough pieces to spell most of the sentences, but not all."""
    letters = string.ascii_lowercase + string.digits + "οδσßか\u1112\u1161\u11ab"
    pieces = [
        *["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"],
        *WORDS,
        *"公司业绩大幅增长因违规被立案股价下跌年\u8c48，：！“”%.;*$+[]#P",
        *letters,
        *[f"##{letter}" for letter in letters],
    ]
    return {piece: index for index, piece in enumerate(dict.fromkeys(pieces))}


def write_tokenizers() -> None:
    """Write a cased and an uncased tokenizer, with their tokens."""
    for name, lowercase in ("uncased", True), ("cased", False):
        BertTokenizer(vocabulary(), do_lower_case=lowercase).save_pretrained(name)
        record = reference.tokens(name, SENTENCES + ODD_TEXTS)
        reference.write_json(Path(f"{name}.tokens.json"), {"folder": name, **record})


def write_weights() -> None:
    """Write the same numbers in every format. They are exact in half precision."""
    matrix = torch.tensor([[1.0, -2.5, 0.0], [2.0**-20, 384.0, -0.125]])
    state = {
        "float32": matrix,
        "float16": matrix.half(),
        "bfloat16": matrix.bfloat16(),
        "float64": matrix.double(),
        "integers": torch.arange(3),
    }
    safetensors.torch.save_file(state, "model.safetensors")
    state |= {"transposed": matrix.T, "second_row": matrix[1]}
    torch.save(state, "zip.bin")
    torch.save(state, "legacy.bin", _use_new_zipfile_serialization=False)
    torch.save(torch.nn.Linear(2, 2), "object.bin")


def write_models() -> None:
    """Write a classifier, its encoder as the first checkpoints had it, and what transformers computes."""
    config = BertConfig(
        vocab_size=len(vocabulary()),
        hidden_size=12,
        num_hidden_layers=3,
        num_attention_heads=3,
        intermediate_size=20,
        max_position_embeddings=32,
        id2label={0: "positive", 1: "negative", 2: "neutral"},
    )
    model = BertForSequenceClassification(config)
    for name, parameter in model.named_parameters():  # no weight may be a mere 0 or 1
        torch.nn.init.normal_(parameter, mean=float(name.endswith("LayerNorm.weight")), std=0.3)
    model.save_pretrained("classifier")
    BertTokenizer(vocabulary()).save_pretrained("classifier")

    BertConfig(**config.to_diff_dict() | {"architectures": ["BertModel"]}).save_pretrained("legacy")
    Path("legacy/vocab.txt").write_text("\n".join(vocabulary()) + "\n", encoding="utf-8")
    state = model.bert.state_dict()
    for name in [name for name in state if "LayerNorm" in name]:
        state[name.replace(".weight", ".gamma").replace(".bias", ".beta")] = state.pop(name)
    torch.save(state, "legacy/pytorch_model.bin", _use_new_zipfile_serialization=False)

    logits = reference.logits("classifier", SENTENCES)
    for name in "classifier", "legacy":
        reference.write_json(Path(f"{name}.logits.json"), {"model": f"testdata/{name}", **logits})
    steps = reference.steps("classifier", SENTENCES, 5e-3, max_grad_norm=0.05)
    reference.write_json(Path("classifier.steps.json"), {"model": "testdata/classifier", **steps})
    explainer, texts = Explainer(Peer("classifier"), [1.0, -1.0, 0.0]), [SENTENCES[i] for i in (3, 5, 8)]
    explained = {"texts": texts, "explained": [explainer.record(text) for text in texts]}
    reference.write_json(Path("classifier.explained.json"), {"model": "testdata/classifier", **explained})


def write_surrogate() -> None:
    """Write scikit-learn's ridge regression of random scores, under LIME's kernel."""
    random = np.random.default_rng(0)
    variants = np.vstack([np.ones(5), np.zeros(5), random.integers(2, size=(28, 5))])
    scores = variants @ random.normal(size=5) + random.normal(size=30)
    nearness = np.sqrt(np.exp(-((100 * cosine_distances(variants, variants[:1]).ravel()) ** 2) / 25**2))
    ridge = Ridge(alpha=1).fit(variants, scores, nearness)
    fit = ridge.score(variants, scores, nearness)
    surrogate = {"intercept": ridge.intercept_, "weights": ridge.coef_.tolist(), "fit": fit}
    case = {"variants": variants.astype(bool).tolist(), "scores": scores.tolist(), "surrogate": surrogate}
    reference.write_json(Path("ridge.json"), case)


def main() -> None:
    """Fill each package's testdata folder."""
    torch.manual_seed(0)
    writers = {"internal/wordpiece": write_tokenizers, "internal/hub/weights": write_weights, "bert": write_models}
    writers["internal/lime"] = write_surrogate
    for package, write in writers.items():
        folder = PLUGINS / package / "testdata"
        folder.mkdir(exist_ok=True)
        os.chdir(folder)
        write()


if __name__ == "__main__":
    main()
