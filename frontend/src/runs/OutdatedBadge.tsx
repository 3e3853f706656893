import type { Outdated } from "../api/types";
import { t } from "../language";

/** Marks a result whose data has changed. Only a stale one calls for attention. */
export function OutdatedBadge({ outdated }: { outdated: Outdated | undefined }) {
  if (!outdated) return null;
  const isStale = outdated.state === "stale";
  return (
    <span className={isStale ? "badge stale" : "badge"} title={outdated.reason}>
      {isStale ? t("stale", "已失效") : t("newer data", "有新数据")}
    </span>
  );
}
