import "./timeline.css";

import type { Folds, Span } from "../api/types";
import { t } from "../language";

const roles: Record<Span["role"], string> = {
  train: t("Train", "训练"),
  validation: t("Validation", "验证"),
  purge: t("Purge", "隔离"),
  test: t("Test", "测试"),
  skipped: t("Skipped", "跳过"),
};
const dayMilliseconds = 86_400_000;

/** Draws each fold as a lane of its spans, along one axis of dates. */
export function Timeline({ folds, ticks }: { folds: Folds; ticks: number }) {
  const lanes = (folds.lanes ?? []).map((lane) => lane ?? []);
  const spans = lanes.flat();
  const start = Math.min(...spans.map(({ from }) => Date.parse(from)));
  const end = Math.max(...spans.map(({ to }) => Date.parse(to) + dayMilliseconds));
  const share = (milliseconds: number) => `${(100 * milliseconds) / (end - start)}%`;
  const locked = folds.locked && Date.parse(folds.locked) < end ? folds.locked : undefined;
  const undated = folds.schedule?.some(({ train, train_from }) => train > 0 && !train_from);
  return (
    <figure className="timeline" aria-label={t("Timeline of the folds", "各折时间线")}>
      <div className="lanes" style={{ height: `${Math.min(lanes.length * 13, Math.max(130, lanes.length * 3))}px` }}>
        {lanes.map((lane, i) => (
          <div key={i} className="lane">
            {lane.map(({ role, from, to, samples }) => {
              const count = samples.toLocaleString("en");
              const words = t(`Fold ${i + 1}, ${roles[role]}: ${from} to ${to}, ${count} samples`, `第 ${i + 1} 折，${roles[role]}：${from} 至 ${to}，${count} 个样本`);
              const style = { left: share(Date.parse(from) - start), width: share(Date.parse(to) + dayMilliseconds - Date.parse(from)) };
              return <i key={from} className={role} role="img" aria-label={words} title={words} style={style} />;
            })}
          </div>
        ))}
        {locked && <i className="locked" style={{ left: share(Math.max(Date.parse(locked) - start, 0)) }} />}
      </div>
      <div className="months">
        {monthsBetween(start, end, ticks).map((month) => (
          <small key={month} style={{ left: share(month - start) }}>
            {new Date(month).toISOString().slice(0, 7)}
          </small>
        ))}
      </div>
      <figcaption>
        {Object.entries(roles).map(([role, name]) => spans.some((span) => span.role === role) && <Key key={role} role={role} name={name} />)}
        {locked && <Key role="locked" name={t(`Locked from ${locked}`, `${locked} 起锁定`)} />}
        {undated && <small>{t("Training samples without a recorded date are not drawn.", "未记录日期的训练样本未画出。")}</small>}
      </figcaption>
    </figure>
  );
}

function Key({ role, name }: { role: string; name: string }) {
  return (
    <small>
      <i className={role} /> {name}
    </small>
  );
}

/** Returns at most so many round first days of months, clear of the axis's end. */
function monthsBetween(start: number, end: number, most: number): number[] {
  const months: number[] = [];
  const first = new Date(start);
  for (let m = first.getUTCMonth(), month; (month = Date.UTC(first.getUTCFullYear(), m)) < end - (0.8 * (end - start)) / most; m++) {
    if (month >= start) months.push(month);
  }
  const step = [1, 2, 3, 6, 12, 24, 60].find((step) => months.length <= step * (most - 1)) ?? 120;
  return months.filter((month) => (new Date(month).getUTCFullYear() * 12 + new Date(month).getUTCMonth()) % step === 0);
}
