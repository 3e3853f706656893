"""Record how jieba cuts the segmenter's test sentences and, into the file given, the real texts if there are any."""

import json
import sys
from pathlib import Path

import jieba

import corpora

TESTDATA = Path(__file__).parents[2] / "plugins/internal/segment/testdata"


def main() -> None:
    """Write the cuts, with / between words, without and with the user's dictionary."""
    real = Path(sys.argv[1])
    real.unlink(missing_ok=True)
    if corpora.DATA.is_dir():
        texts = corpora.prose() | {"headlines": [text.title for text in corpora.headlines()]}
        real.parent.mkdir(exist_ok=True)
        real.write_text(json.dumps({kind: [jieba.lcut(text) for text in some] for kind, some in texts.items()}))

    lines = (TESTDATA / "cuts.txt").read_text(encoding="utf-8").replace("/", "").splitlines()
    for name in ["cuts.txt", "cuts-with-dictionary.txt"]:
        (TESTDATA / name).write_text("".join("/".join(jieba.cut(line)) + "\n" for line in lines), encoding="utf-8")
        jieba.load_userdict(str(TESTDATA / "dictionary.txt"))


if __name__ == "__main__":
    main()
