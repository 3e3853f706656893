"""Cut the embedded fonts from Noto Sans SC and Noto Emoji: python subset.py REGULAR.ttf BOLD.ttf EMOJI.ttf"""

import sys

from fontTools import subset

LATIN = [*range(0x20, 0x7F), *range(0xA0, 0x180), *range(0x2010, 0x2027)]
# Greek, punctuation, currencies, arrows, mathematics, shapes, kana, full-width forms.
SYMBOLS = [
    *range(0x370, 0x400),
    *range(0x2000, 0x2300),
    *range(0x2460, 0x24FF),
    *range(0x25A0, 0x2720),
    *range(0x3000, 0x3100),
    *range(0xFF00, 0xFFF0),
]
GBK = [c for c in range(0x80, 0x10000) if chr(c).encode("gbk", "ignore")]
EMOJI = [*range(0x2190, 0x3300), *range(0x1F000, 0x1FB00)]
# These share a glyph with the far commoner – ／ ～, which a PDF would then copy as them.
TWINS = {0x2012, 0x2215, 0x301C}


def cut(source: str, target: str, characters: list[int]) -> None:
    # Without layout features every glyph is one character, so PDF text can be copied.
    options = subset.Options(hinting=False, layout_features=[], notdef_outline=True, name_IDs=["*"])
    options.drop_tables += ["BASE", "GDEF", "GPOS", "GSUB", "STAT", "vhea", "vmtx"]
    font = subset.load_font(source, options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=set(characters) - TWINS)
    subsetter.subset(font)
    subset.save_font(font, target, options)


cut(sys.argv[1], "NotoSansSC-Regular.ttf", LATIN + SYMBOLS + GBK)
cut(sys.argv[2], "NotoSansSC-Bold.ttf", LATIN)
cut(sys.argv[3], "NotoEmoji-Regular.ttf", EMOJI)
