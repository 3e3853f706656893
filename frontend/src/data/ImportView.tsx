import { use } from "react";

import type { Workspace } from "../api/types";
import { Failure } from "../controls/Notice";
import { t } from "../language";
import { Navigate } from "../shell/navigation";
import { BatchCard } from "./BatchCard";
import type { Batches } from "./batches";
import { FilePicker } from "./FilePicker";
import { History } from "./History";

export function ImportView({ workspace, files }: { workspace: Workspace; files: Batches }) {
  const navigate = use(Navigate);
  const hasPrices = workspace.prices !== undefined;
  const hasTexts = Boolean(workspace.corpora?.length);
  const isBeginning = !(hasPrices && hasTexts) && files.batches.length === 0;
  const isReady = hasPrices && hasTexts && files.batches.length > 0 && files.batches.every(({ report }) => report);
  return (
    <div className="stack">
      <section className={isBeginning ? "drop-zone beginning" : "drop-zone"}>
        <div className="grow">
          <h1>{isBeginning ? t("Drop your prices and texts here", "把行情和文本文件拖到这里") : t("Drop files here", "把文件拖到这里")}</h1>
          <p className="muted">
            {t("CSV, TSV, Excel, Parquet, JSON Lines or a zip of them. You see how each file is read before anything is stored.", "支持 CSV、TSV、Excel、Parquet、JSON Lines 及其 zip 压缩包。先预览读取结果，确认后才会导入。")}
          </p>
        </div>
        <FilePicker primary={files.batches.length === 0} onPick={files.add}>
          {t("Choose files…", "选择文件…")}
        </FilePicker>
        {isBeginning && (
          <div className="needs">
            <Need title={t("1. Prices", "1. 行情")} met={hasPrices} sample={t("date,ticker,close\n2024-01-02,600519.SH,1685.01", "日期,代码,收盘价\n2024-01-02,600519.SH,1685.01")}>
              {t("A row for each stock and day. Add adj_factor or preclose if the closes are not adjusted.", "每只股票每天一行。收盘价若未复权，请附上复权因子或前收盘价。")}
            </Need>
            <Need title={t("2. Texts", "2. 文本")} met={hasTexts} sample={t("time,ticker,title\n2024-01-02 09:15,600519.SH,Profit rises", "发布时间,代码,标题\n2024-01-02 09:15,600519.SH,业绩预增")}>
              {t("News, reports or posts, each with its time, its stocks, and a title or a body.", "新闻、研报或帖子，每条带发布时间、股票代码，以及标题或正文。")}
            </Need>
          </div>
        )}
      </section>
      {files.receipt && (
        <p className="card row" role="status">
          <span className="grow">{t(`Reading ${files.receipt.name}…`, `正在读取 ${files.receipt.name}…`)}</span>
          <progress value={files.receipt.share} />
        </p>
      )}
      <Failure message={files.failures.join("\n")} />
      {isReady && (
        <p className="card row">
          <span className="grow">{t("This workspace has prices and texts, which is all that a factor needs.", "行情和文本已齐备，可以生成因子了。")}</span>
          <button className="primary" onClick={() => navigate("runs")}>
            {t("Make a factor", "生成因子")}
          </button>
        </p>
      )}
      {files.batches.map((batch) => (
        <BatchCard key={batch.key} batch={batch} files={files} workspace={workspace} />
      ))}
      <History />
    </div>
  );
}

function Need({ title, met, sample, children }: { title: string; met: boolean; sample: string; children: string }) {
  return (
    <div className="stack">
      <h2 className="row">
        {title}
        {met && <span className="badge met">{t("Imported", "已导入")}</span>}
      </h2>
      <pre>{sample}</pre>
      <p className="muted">{children}</p>
    </div>
  );
}
