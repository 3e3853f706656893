import { t } from "../language";

const [second, minute, hour] = [t("s", "秒"), t("min", "分"), t("h", "小时")];

/** Writes a time span as 4.2 s, 3 min 05 s or 2 h 10 min. */
export function duration(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(1)} ${second}`;
  const [whole, large, small] = seconds < 3600 ? [Math.floor(seconds), minute, second] : [Math.floor(seconds / 60), hour, minute];
  return `${Math.floor(whole / 60)} ${large} ${String(whole % 60).padStart(2, "0")} ${small}`;
}

/** Writes an estimate no more finely than it is known: 15 s, 4 min or 2 h 10 min. */
export function roughly(seconds: number): string {
  if (seconds <= 90) return `${Math.max(Math.ceil(seconds / 5) * 5, 5)} ${second}`;
  return seconds < 3570 ? `${Math.round(seconds / 60)} ${t("min", "分钟")}` : duration(Math.round(seconds / 600) * 600);
}
