/** Writes a time span as 4.2 s, 3 min 05 s or 2 h 10 min. */
export function duration(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(1)} s`;
  const [whole, large, small] = seconds < 3600 ? [Math.floor(seconds), "min", "s"] : [Math.floor(seconds / 60), "h", "min"];
  return `${Math.floor(whole / 60)} ${large} ${String(whole % 60).padStart(2, "0")} ${small}`;
}
