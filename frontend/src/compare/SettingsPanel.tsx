import type { Workspace } from "../api/types";
import { Checkbox, Input, Select } from "../controls/Field";
import type { Settings } from "./settings";

export function SettingsPanel({ workspace, settings }: { workspace: Workspace; settings: Settings }) {
  const { defaults } = workspace;
  const factors = workspace.factors ?? [];
  const names = factors.map(({ name }) => name);
  const universes = (workspace.universes ?? []).map((value) => ({ value }));
  return (
    <aside className="stack" aria-label="Comparison settings">
      <Input
        label="Horizon"
        help="Trading days of the forward return"
        type="number"
        min={1}
        placeholder={String(defaults.horizon)}
        value={settings.horizon}
        onChange={settings.setHorizon}
      />
      <Select
        label="Universe"
        choices={[{ value: defaults.universe, label: "All stocks" }, ...universes]}
        value={settings.universe}
        onChange={settings.setUniverse}
      />
      <Checkbox label="Raw values" help="No clipping or neutralising" value={settings.raw} onChange={settings.setRaw} />
      <div className="row divided">
        <h2 className="grow">Factors</h2>
        <button className="quiet" onClick={() => settings.tick(names, true)}>
          All
        </button>
        <button className="quiet" onClick={() => settings.tick(names, false)}>
          None
        </button>
      </div>
      {factors.map(({ name, run }) => (
        <Checkbox
          key={name}
          label={name}
          help={run ? `${run.plugin} · ${run.spec.texts}` : "imported"}
          value={settings.factors.includes(name)}
          onChange={(on) => settings.tick([name], on)}
        />
      ))}
    </aside>
  );
}
