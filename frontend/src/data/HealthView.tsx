import { useState } from "react";

import type { Workspace } from "../api/types";
import { Empty } from "../controls/Notice";
import { SheetPane } from "../factors/SheetPane";
import { t } from "../language";
import { useHealth } from "./queries";

const firstListed = 10;
const mostListed = 1000;

export function HealthView({ workspace, onImport }: { workspace: Workspace; onImport: () => void }) {
  if (workspace.prices ?? workspace.corpora?.length) return <Health />;
  return (
    <Empty title={t("There is nothing to check yet", "还没有可检查的数据")}>
      <p>{t("Import prices or texts to see their coverage over time, their gaps and any suspicious prices.", "导入行情或文本后，可在此查看各时期的覆盖情况、缺口和可疑价格。")}</p>
      <button className="primary" onClick={onImport}>
        {t("Import data", "导入数据")}
      </button>
    </Empty>
  );
}

function Health() {
  const [listed, setListed] = useState(firstListed);
  const sheet = useHealth(listed);
  const isCut = sheet.data?.appendix?.some(({ rows }) => rows?.length === listed);
  return (
    <div className="stack health">
      <SheetPane sheet={sheet} waiting={t("Checking every price and counting the texts…", "正在检查行情并统计文本…")} />
      {isCut && listed < mostListed && <button onClick={() => setListed(listed * 10)}>{t("List more of each", "每项列出更多")}</button>}
    </div>
  );
}
