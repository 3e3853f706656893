import { useRefresh } from "../api/queries";
import type { Workspace } from "../api/types";
import type { Screen } from "./navigation";

const screens: Record<Screen, string> = { compare: "Compare", backtest: "Backtest", events: "Events", sentiment: "Sentiment", today: "Today", runs: "Runs", classify: "Classify", data: "Data" };

interface Props {
  screen: Screen;
  onScreen: (screen: Screen) => void;
  workspace: Workspace | undefined;
  unfinished: number;
}

export function TopBar({ screen, onScreen, workspace, unfinished }: Props) {
  const refresh = useRefresh();
  return (
    <header className="top-bar">
      <strong className="brand row">
        <img src="/icon.svg" alt="" width={22} height={22} />
        Tidings
      </strong>
      <nav>
        {(Object.keys(screens) as Screen[]).map((name) => (
          <button key={name} aria-current={name === screen ? "page" : undefined} onClick={() => onScreen(name)}>
            {screens[name]}
          </button>
        ))}
      </nav>
      {unfinished > 0 && <span className="badge running">{unfinished} in progress</span>}
      <span className="workspace grow muted" title={workspace?.dir}>
        {workspace && describe(workspace)}
      </span>
      {workspace?.locked && (
        <span className="badge" title="No test sees this period until you open it, under Period and stocks.">
          Locked from {workspace.locked}
        </span>
      )}
      {workspace?.synthetic && (
        <span className="badge synthetic" title="The texts are generated, and perhaps the prices. They say nothing about a real market.">
          Synthetic data
        </span>
      )}
      <button className="quiet" title="Read the workspace again, after a change on the command line" onClick={refresh}>
        Refresh
      </button>
    </header>
  );
}

function describe({ dir, prices }: Workspace): string {
  const folder = dir.split(/[/\\]/).findLast(Boolean) ?? dir;
  return prices ? `${folder} · ${prices.stocks === 1 ? "1 security" : `${prices.stocks.toLocaleString("en")} stocks`} · ${prices.from} to ${prices.to}` : `${folder} · no prices`;
}
