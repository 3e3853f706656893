import { useSheet } from "../api/queries";
import type { CompareRequest, Workspace } from "../api/types";
import { Empty, Failure, Loading } from "../controls/Notice";
import { SheetView } from "../sheet/SheetView";
import { canRun, MissingData } from "../shell/MissingData";
import { SettingsPanel } from "./SettingsPanel";
import { useSettings } from "./settings";

export function CompareScreen({ workspace, onStartRun }: { workspace: Workspace; onStartRun: () => void }) {
  const settings = useSettings(workspace);
  const factors = workspace.factors ?? [];
  if (factors.length === 0 || !workspace.prices) {
    if (!canRun(workspace)) return <MissingData workspace={workspace} />;
    return (
      <Empty title="No factors yet">
        <p>A run turns the texts of this workspace into a factor, which then shows here.</p>
        <button className="primary" onClick={onStartRun}>
          Set up a run
        </button>
      </Empty>
    );
  }
  const chosen = factors.filter(({ name }) => settings.factors.includes(name));
  const revision = JSON.stringify([workspace.prices, chosen.map(({ run }) => run?.started)]);
  return (
    <div className="screen">
      <SettingsPanel workspace={workspace} settings={settings} />
      <main>
        {chosen.length > 0 ? (
          <Comparison request={settings.request} revision={revision} />
        ) : (
          <Empty title="No factor is chosen">
            <p>Tick one factor to test it, or several to see them side by side.</p>
          </Empty>
        )}
      </main>
    </div>
  );
}

function Comparison({ request, revision }: { request: CompareRequest; revision: string }) {
  const sheet = useSheet(request, revision);
  if (sheet.error) return <Failure message={sheet.error.message} />;
  if (!sheet.data) return <Loading>Testing the factors…</Loading>;
  return <SheetView sheet={sheet.data} outdated={sheet.isFetching} />;
}
