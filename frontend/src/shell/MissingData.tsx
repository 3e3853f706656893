import { use } from "react";

import type { Workspace } from "../api/types";
import { Empty } from "../controls/Notice";
import { t } from "../language";
import { Navigate } from "./navigation";

/** Reports whether the workspace has what a run needs. */
export function canRun(workspace: Workspace): boolean {
  return workspace.prices !== undefined && (workspace.corpora ?? []).length > 0;
}

/** Says what a run still needs, and leads to the screen that imports it. */
export function MissingData({ workspace }: { workspace: Workspace }) {
  const navigate = use(Navigate);
  const missing = [...(workspace.prices ? [] : [t("prices", "行情")]), ...(workspace.corpora?.length ? [] : [t("texts", "文本")])];
  return (
    <Empty title={t(`This workspace has no ${missing.join(" or ")} yet`, `此工作区还没有${missing.join("和")}`)}>
      <p>
        {t(
          "Tidings reads CSV, Excel and Parquet files. Prices need a date, a ticker and a close. Texts need a time, a ticker, and a title or body.",
          "可导入 CSV、Excel 和 Parquet 文件。行情需要日期、股票代码和收盘价；文本需要时间、股票代码，以及标题或正文。",
        )}
      </p>
      <button className="primary" onClick={() => navigate("data")}>
        {t("Import data", "导入数据")}
      </button>
      <p className="muted">{t("To look around first, click the workspace's name at the top left and open the demo.", "想先看看效果？点击左上角的工作区名称，打开演示。")}</p>
    </Empty>
  );
}
