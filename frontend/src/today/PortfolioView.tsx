import type { History, Listed, ListRequest } from "../api/types";
import { Empty, Warning } from "../controls/Notice";
import { Drill, useOpenLink } from "../drill/Drill";
import { ExportOutcome } from "../export/ExportOutcome";
import { SheetPane } from "../factors/SheetPane";
import { t } from "../language";
import { SheetActions } from "../sheet/actions";
import { useList, useListExport, useLiveResults } from "./queries";

export interface View {
  tab: "list" | "results";
  /** The latest by default. */
  list?: number;
}

const tabs = { list: t("List", "清单"), results: t("Live results", "实盘跟踪") };

function labelOf({ date, version, live, counts }: Listed): string {
  const notes = [version > 1 && t(`version ${version}`, `第 ${version} 版`), !live && t("back-filled", "补发"), !counts && t("not counted", "不计入")];
  return [date, ...notes.filter(Boolean)].join(" · ");
}

export function PortfolioView({ portfolio, view, onView }: { portfolio: History; view: View; onView: (view: View) => void }) {
  const lists = portfolio.lists ?? [];
  const shown = lists.find(({ id }) => id === view.list) ?? lists[0];
  if (!shown) {
    return (
      <Empty title={t("Every list is in the locked period", "所有清单都在锁定期内")}>
        <p>{t("Open the period to see them.", "解除锁定后即可查看。")}</p>
      </Empty>
    );
  }
  const request = { portfolio: portfolio.name, id: shown.id };
  return (
    <Drill factors={portfolio.factor ? [portfolio.factor] : undefined} options={portfolio.terms.options}>
      <div className="row toolbar">
        <nav className="row" aria-label={t("Views of the portfolio", "组合视图")}>
          {(["list", "results"] as const).map((tab) => (
            <button key={tab} aria-current={tab === view.tab || undefined} onClick={() => onView({ ...view, tab })}>
              {tabs[tab]}
            </button>
          ))}
        </nav>
        {view.tab === "list" && (
          <>
            <div className="field grow">
              <select aria-label={t("List issued", "已发布的清单")} value={shown.id} onChange={({ target }) => onView({ ...view, list: Number(target.value) })}>
                {lists.map((list) => (
                  <option key={list.id} value={list.id}>
                    {labelOf(list)}
                  </option>
                ))}
              </select>
            </div>
            <ListExports list={request} />
          </>
        )}
      </div>
      {portfolio.hidden > 0 && <Warning>{t(`Lists hidden in the locked period: ${portfolio.hidden}.`, `锁定期内有 ${portfolio.hidden} 期清单未显示。`)}</Warning>}
      {view.tab === "list" ? <ListPane request={request} /> : <ResultsPane portfolio={portfolio} onList={(list) => onView({ tab: "list", list })} />}
    </Drill>
  );
}

function ListPane({ request }: { request: ListRequest }) {
  return <SheetPane sheet={useList(request)} waiting={t("Reading the list…", "正在读取清单…")} />;
}

/** A date opens its list as it was issued, where the drill panel would show the factor as it is now. */
function ResultsPane({ portfolio, onList }: { portfolio: History; onList: (id: number | undefined) => void }) {
  const sheet = useLiveResults(portfolio.name);
  const drill = useOpenLink();
  const lists = portfolio.lists ?? [];
  const onDate = (day: string) => {
    const latest = lists.find(({ date }) => date <= day);
    onList((lists.find(({ date, counts }) => counts && date === latest?.date) ?? latest)?.id);
  };
  return (
    <SheetActions value={{ onDate, onLink: (link) => (link.ticker ? drill(link) : onDate(link.date ?? "")) }}>
      <SheetPane sheet={sheet} waiting={t("Trading the lists…", "正在按清单模拟成交…")} />
    </SheetActions>
  );
}

const parts = { orders: t("orders", "指令"), ranking: t("ranking", "排名") };

function ListExports({ list }: { list: ListRequest }) {
  const exporter = useListExport();
  return (
    <>
      {(["orders", "ranking"] as const).flatMap((part) =>
        (["csv", "xlsx"] as const).map((format) => (
          <button key={part + format} disabled={exporter.isPending} onClick={() => exporter.mutate({ part, format, list })}>
            {parts[part]}.{format}
          </button>
        )),
      )}
      <ExportOutcome exported={exporter.data} error={exporter.error} onDismiss={exporter.reset} />
    </>
  );
}
