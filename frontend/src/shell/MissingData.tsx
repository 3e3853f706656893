import type { Workspace } from "../api/types";
import { Empty } from "../controls/Notice";

/** Reports whether the workspace has what a run needs. */
export function canRun(workspace: Workspace): boolean {
  return workspace.prices !== undefined && (workspace.corpora ?? []).length > 0;
}

/** Shows the commands that bring in whatever a run still needs. */
export function MissingData({ workspace }: { workspace: Workspace }) {
  const missing = [
    { what: "prices", present: workspace.prices !== undefined, command: "import prices prices.csv" },
    { what: "texts", present: (workspace.corpora ?? []).length > 0, command: "import texts news.csv --name news" },
  ].filter(({ present }) => !present);
  return (
    <Empty title={`This workspace has no ${missing.map(({ what }) => what).join(" or ")} yet`}>
      <p>Import CSV, Excel or Parquet files in a terminal, then press Refresh:</p>
      <pre>{missing.map(({ command }) => `tidings ${command} -w ${quoted(workspace.dir)}`).join("\n")}</pre>
      <p className="muted">Prices need a date, a ticker and a close. Texts need a time, a ticker, and a title or body.</p>
      <p>Or try a generated market and news, in a workspace of their own:</p>
      <pre>{"tidings demo -w demo\ntidings-desktop -w demo"}</pre>
    </Empty>
  );
}

function quoted(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;
}
