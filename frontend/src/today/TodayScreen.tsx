import "./today.css";

import { use, useState } from "react";

import { isUnfinished } from "../api/queries";
import type { History, Job, Workspace } from "../api/types";
import { Select } from "../controls/Field";
import { Empty, Failure, Loading } from "../controls/Notice";
import { t } from "../language";
import { Navigate } from "../shell/navigation";
import { AllowanceFields, useAllowance } from "./Allowance";
import { ImportButton, NewFiles, useNewFiles } from "./NewFiles";
import { PortfolioFields, Terms, useNewPortfolio } from "./PortfolioFields";
import { PortfolioView, type View } from "./PortfolioView";
import { useIssue, usePortfolios } from "./queries";
import { UpdateProgress } from "./UpdateProgress";

/** What the queue's job of issuing a list has for a plugin. */
const listJob = "today";

interface Props {
  workspace: Workspace;
  jobs: Job[];
}

export function TodayScreen(props: Props) {
  const { data: portfolios, error } = usePortfolios();
  const navigate = use(Navigate);
  if (!portfolios) return error ? <Failure message={error.message} /> : <Loading>{t("Reading the lists…", "正在读取清单…")}</Loading>;
  if (portfolios.length > 0 || (props.workspace.prices && props.workspace.factors?.length)) return <Desk {...props} portfolios={portfolios} />;
  return (
    <Empty title={t("No factor to trade yet", "还没有可交易的因子")}>
      <p>{t("Once this workspace has prices and a factor, you can issue its ranked stocks and orders here each day.", "有了行情和因子之后，即可在这里每日发布股票排名和调仓指令。")}</p>
      <button className="primary" onClick={() => navigate(props.workspace.prices ? "runs" : "data")}>
        {props.workspace.prices ? t("Set up a run", "新建运行") : t("Import data", "导入数据")}
      </button>
    </Empty>
  );
}

function Desk({ workspace, jobs, portfolios }: Props & { portfolios: History[] }) {
  const [picked, pick] = useState(portfolios.at(-1)?.name ?? "");
  const [view, setView] = useState<View>({ tab: "list" });
  const portfolio = portfolios.find(({ name }) => name === picked);
  const draft = useNewPortfolio(workspace, portfolios);
  const allowance = useAllowance();
  const files = useNewFiles(workspace, portfolio?.factor ?? draft.factor);
  const issue = useIssue((issued) => {
    pick(issued.portfolio);
    setView({ tab: "list" });
    allowance.spend();
  });
  const job = jobs.find((job) => job.spec.plugin === listJob && isUnfinished(job));
  const busy = issue.isPending || job !== undefined;
  const obstacle = files.waiting ? t("Import or remove the files first.", "请先导入或移除待处理的文件。") : portfolio ? undefined : draft.obstacle;
  const choose = (name: string) => {
    pick(name);
    setView({ tab: view.tab });
    if (!issue.isPending) issue.reset();
  };
  return (
    <div className="screen today">
      <aside aria-label={t("Today's list", "今日清单")}>
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            issue.mutate({ ...(portfolio ? { portfolio: portfolio.name } : draft.request), ...allowance.request });
          }}
        >
          {portfolios.length > 0 && (
            <Select label={t("Portfolio", "组合")} value={picked} onChange={choose} choices={[...portfolios.map(({ name }) => ({ value: name })), { value: "", label: t("New portfolio…", "新建组合…") }]} />
          )}
          {portfolio ? <Terms portfolio={portfolio} /> : <PortfolioFields workspace={workspace} draft={draft} />}
          <div className="stack divided">
            <small>{t(`The prices run to ${workspace.prices?.to ?? "–"}.`, `行情截至 ${workspace.prices?.to ?? "–"}。`)}</small>
            <ImportButton files={files} />
            <button className="primary" disabled={busy || obstacle !== undefined || portfolio?.factor === ""}>
              {t("Update and issue", "更新并发布")}
            </button>
            {obstacle && !busy && <small>{obstacle}</small>}
          </div>
          <AllowanceFields allowance={allowance} />
        </form>
      </aside>
      <main className="stack">
        <NewFiles files={files} workspace={workspace} />
        {busy && <UpdateProgress job={job} />}
        <Failure message={issue.error?.message} />
        {issue.data && (
          <p className="card" role="status">
            {issue.data.outcome}
          </p>
        )}
        {portfolio ? <PortfolioView portfolio={portfolio} view={view} onView={setView} /> : <Introduction />}
      </main>
    </div>
  );
}

function Introduction() {
  return (
    <Empty title={t("Follow a factor from today", "从今天起跟踪一个因子")}>
      <p>
        {t(
          "Choose a factor and its terms, and press Update and issue. Tidings scores the text that is new, ranks the stocks as the backtest does, and gives the TopK orders with the texts behind them.",
          "选择因子和交易条件，然后点击“更新并发布”。Tidings 只为新增文本打分，按与回测相同的方法给股票排名，并给出 TopK 调仓指令及其依据的文本。",
        )}
      </p>
      <p className="muted">
        {t(
          "The first list fixes the terms. Every list is kept and never rewritten, so that what it earned can be set against the backtest.",
          "首期清单发布后，交易条件即告固定。每期清单都会永久保存、不可改写，以便将实盘结果与回测对照。",
        )}
      </p>
    </Empty>
  );
}
