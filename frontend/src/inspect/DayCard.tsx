import type { ExplainedDay, ExplainedText } from "../api/types";
import { t } from "../language";
import { hueOf, ShadedText } from "../sheet/ShadedText";

/** One day of a sample, with its texts. */
export function DayCard({ day }: { day: ExplainedDay }) {
  return (
    <section className="card stack day" aria-label={day.date}>
      <header className="row">
        <h3>{day.date}</h3>
        <span className="muted grow">{day.days_ago > 0 && t(`${day.days_ago} ${day.days_ago === 1 ? "day" : "days"} before`, `${day.days_ago} 天前`)}</span>
        <Weight label={t("Day", "日")} {...day} />
      </header>
      {day.texts?.length === 0 && <p className="muted">{t("No text.", "没有文本。")}</p>}
      {day.texts?.map((text, i) => (
        <article key={i} className="stack divided">
          <header className="row muted">
            <time>{text.time}</time>
            <span className="grow">{!opensWithTitle(text) && text.title}</span>
            <Weight label={t("Text", "文本")} {...text} />
          </header>
          <ShadedText pieces={text.pieces} />
        </article>
      ))}
    </section>
  );
}

const opensWithTitle = ({ pieces, title }: ExplainedText) => (pieces ?? []).map(({ text }) => text).join("").startsWith(title);

function Weight({ label, weight, shade }: { label: string; weight: number | null; shade: number }) {
  if (weight === null) return null;
  return (
    <span className="weight">
      <small>{label}</small>
      <span className="track">
        <span style={{ width: `${Math.abs(shade) * 100}%`, background: hueOf(shade) }} />
      </span>
      <data value={weight}>{weight.toPrecision(3)}</data>
    </span>
  );
}
