import { useState } from "react";

import type { Workspace } from "../api/types";
import { Empty } from "../controls/Notice";
import { useOpenLink } from "../drill/Drill";
import { SheetPane } from "../factors/SheetPane";
import { t } from "../language";
import { SheetActions } from "../sheet/actions";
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
  const onLink = useOpenLink();
  const isCut = sheet.data?.summary?.some(({ rows }) => rows?.length === listed);
  return (
    <div className="stack health">
      {/* Rows open their stock; a date of these charts has no portfolio to show. */}
      <SheetActions value={{ onLink }}>
        <SheetPane sheet={sheet} waiting={t("Checking every price and counting the texts…", "正在检查行情并统计文本…")} />
      </SheetActions>
      {isCut && listed < mostListed && <button onClick={() => setListed(listed * 10)}>{t("List more of each", "每项列出更多")}</button>}
    </div>
  );
}
