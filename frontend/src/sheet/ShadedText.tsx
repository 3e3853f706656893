import "./shaded.css";

import type { Piece } from "../api/types";

/** The strongest shade, which leaves the text readable. */
const deepestPercent = 55;

export const hueOf = (shade: number) => `var(${shade > 0 ? "--raises" : "--lowers"})`;

export function ShadedText({ pieces }: { pieces: Piece[] | null }) {
  return (
    <p className="shaded">
      {pieces?.map(({ text, weight, shade }, i) =>
        weight === 0 ? (
          text
        ) : (
          <mark key={i} title={weight.toPrecision(4)} style={{ background: `color-mix(in srgb, ${hueOf(shade)} ${Math.abs(shade) * deepestPercent}%, transparent)` }}>
            {text}
          </mark>
        ),
      )}
    </p>
  );
}

export function Legend({ signed }: { signed: boolean }) {
  return (
    <small>
      {signed
        ? "Blue raises the score and orange lowers it; the deeper the shade within a text, the more."
        : "Within a text, the shade runs from its least heeded word to its most, however small the gap. It does not say which way a word moved the score."}{" "}
      Point at a word for its weight.
    </small>
  );
}
