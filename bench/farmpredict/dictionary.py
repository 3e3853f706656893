"""Write jieba's word counts and character model in the form that plugins/internal/segment embeds."""

from pathlib import Path

import jieba
from jieba import finalseg

DATA = Path(__file__).parents[2] / "plugins/internal/segment/data"
STATES = "BMES"


def write(name: str, lines: list[str]) -> None:
    """Write lines in sorted order, in which the segmenter searches them."""
    (DATA / name).write_bytes("".join(line + "\n" for line in sorted(lines)).encode())


def row(name: str, log_probabilities: dict[str, float]) -> str:
    """Give a name and a log probability for each state."""
    return " ".join([name, *(repr(log_probabilities.get(state, finalseg.MIN_FLOAT)) for state in STATES)])


def main() -> None:
    """Write both files."""
    with jieba.get_dict_file() as file:
        write("words.txt", [" ".join(line.decode().lower().split()[:2]) for line in file])
    emissions = finalseg.emit_P
    characters = sorted({character for state in STATES for character in emissions[state]})
    write(
        "characters.txt",
        [row("start", finalseg.start_P)]
        + [row(state, finalseg.trans_P[state]) for state in STATES]
        + [row(c, {state: emissions[state][c] for state in STATES if c in emissions[state]}) for c in characters],
    )


if __name__ == "__main__":
    main()
