import "./shaded.css";

import type { Piece } from "../api/types";
import { t } from "../language";

/** The strongest shade, which leaves the text readable. */
const deepestPercent = 55;

export const hueOf = (shade: number) => `var(${shade > 0 ? "--rising" : "--falling"})`;

export function ShadedText({ pieces }: { pieces: Piece[] | null }) {
  return (
    <p className="shaded">
      {pieces?.map(({ text, weight, shade }, i) =>
        weight === 0 ? (
          text
        ) : (
          <mark key={i} className={shade < 0 ? "lowers" : undefined} title={weight.toPrecision(4)} style={{ background: `color-mix(in srgb, ${hueOf(shade)} ${Math.abs(shade) * deepestPercent}%, transparent)` }}>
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
      {signed ? (
        <>
          <i className="swatch" style={{ background: hueOf(1) }} />
          {t("raises the score", "推高得分")} <i className="swatch" style={{ background: hueOf(-1) }} />
          <span className="lowers">{t("lowers it", "压低得分")}</span>
          {t("; the deeper the shade within a text, the more. ", "；同一文本中颜色越深，影响越大。")}
        </>
      ) : (
        t(
          "Within a text, the shade runs from its least heeded word to its most, however small the gap. It does not say which way a word moved the score. ",
          "同一文本中，颜色由浅到深表示模型对该词的关注由少到多，差距再小也如此；它不表示得分的涨跌方向。",
        )
      )}
      {t("Point at a word for its weight.", "将指针移到词上可查看权重。")}
    </small>
  );
}
