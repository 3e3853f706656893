import "./data.css";

import { Activity, useState } from "react";

import type { Workspace } from "../api/types";
import { Drill } from "../drill/Drill";
import { t } from "../language";
import { useBatches } from "./batches";
import { type Arrival, useDrops } from "./drops";
import { HealthView } from "./HealthView";
import { Holdings } from "./Holdings";
import { ImportView } from "./ImportView";
import { SearchView } from "./SearchView";

const views = { import: t("Import files", "导入文件"), search: t("Search texts", "搜索文本"), health: t("Coverage and checks", "覆盖与检查") };

type View = keyof typeof views;

export function DataScreen({ workspace }: { workspace: Workspace }) {
  const [view, setView] = useState<View>("import");
  const files = useBatches();
  const take = (arrivals: Arrival[]) => {
    setView("import");
    files.add(arrivals);
  };
  const dragging = useDrops(take);
  const showImport = () => setView("import");
  const panes = {
    import: <ImportView workspace={workspace} files={files} />,
    search: <SearchView workspace={workspace} onImport={showImport} />,
    health: <HealthView workspace={workspace} onImport={showImport} />,
  };
  return (
    <Drill>
      <div className={dragging ? "screen data dragging" : "screen data"}>
        <aside className="stack">
          <nav className="data-views" aria-label={t("Views of the data", "数据视图")}>
            {(Object.keys(views) as View[]).map((name) => (
              <button key={name} aria-current={name === view || undefined} onClick={() => setView(name)}>
                {views[name]}
              </button>
            ))}
          </nav>
          <Holdings workspace={workspace} />
        </aside>
        {(Object.keys(views) as View[]).map((name) => (
          // Once shown, a view keeps its state; it asks for nothing while hidden.
          <Activity key={name} mode={name === view ? "visible" : "hidden"}>
            <main>{panes[name]}</main>
          </Activity>
        ))}
      </div>
    </Drill>
  );
}
