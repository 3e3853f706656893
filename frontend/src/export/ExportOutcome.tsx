import { useEffect } from "react";

import type { Exported } from "../api/types";
import { Failure } from "../controls/Notice";
import { t } from "../language";

const shownMilliseconds = 8000;

interface Props {
  exported?: Exported;
  copied?: boolean;
  error: Error | null;
  onDismiss: () => void;
}

/** Says where an export went, for a while, or why it failed, until dismissed. */
export function ExportOutcome({ exported, copied, error, onDismiss }: Props) {
  useEffect(() => {
    if (!exported && !copied) return;
    const timer = setTimeout(onDismiss, shownMilliseconds);
    return () => clearTimeout(timer);
  }, [exported, copied, onDismiss]);
  if (!error && !exported?.path && !copied) return null;
  const path = exported?.path ?? "";
  return (
    <div className="toast card row">
      {error ? <Failure message={error.message} /> : <p role="status">{copied ? t("Copied to the clipboard", "已复制到剪贴板") : t(`Saved ${path}`, `已保存到 ${path}`)}</p>}
      <button className="quiet" onClick={onDismiss}>
        {t("Dismiss", "关闭")}
      </button>
    </div>
  );
}
