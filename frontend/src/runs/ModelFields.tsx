import type { Plugin } from "../api/types";
import { Select } from "../controls/Field";
import { Failure } from "../controls/Notice";
import { t } from "../language";
import { type Edits, ParameterFields } from "./ParameterFields";

/** The choices that belong to one plugin, and so are dropped with it. */
export interface Model {
  plugin?: string;
  preset?: string;
  device?: string;
  params?: Edits;
}

interface Props {
  plugin: Plugin;
  model: Model;
  onChange: (model: Model) => void;
}

export const noPlugins = t("No plugins were found. Install Tidings again, or run make in its clone, then restart it.", "未找到插件。请重新安装 Tidings，或在其源码目录中运行 make，然后重新启动。");

/** Returns the chosen plugin, or else the first that starts. */
export function pluginOf(model: Model, plugins: Plugin[]): Plugin | undefined {
  return plugins.find(({ name }) => name === model.plugin) ?? plugins.find(({ problem }) => !problem) ?? plugins[0];
}

function presetOf(model: Model, plugin: Plugin) {
  return plugin.presets?.find(({ name }) => name === model.preset);
}

export function PluginFields({ plugins, plugin, model, onChange }: Props & { plugins: Plugin[] }) {
  const presets = plugin.presets ?? [];
  return (
    <>
      <Select
        label={t("Plugin", "插件")}
        help={plugin.summary}
        choices={plugins.map(({ name, problem }) => ({ value: name, label: problem ? t(`${name} (does not start)`, `${name}（无法启动）`) : name }))}
        value={plugin.name}
        onChange={(plugin) => onChange({ plugin })}
      />
      <Failure message={plugin.problem} />
      {presets.length > 0 && (
        <Select
          label={t("Preset", "预设")}
          help={presetOf(model, plugin)?.summary}
          choices={[{ value: "", label: t("None", "无") }, ...presets.map(({ name }) => ({ value: name }))]}
          value={model.preset ?? ""}
          onChange={(preset) => onChange({ ...model, preset, params: {} })}
        />
      )}
    </>
  );
}

export function DeviceField({ plugin, model, onChange }: Props) {
  return (
    <Select
      label={t("Device", "设备")}
      choices={[{ value: "", label: t("auto", "自动") }, ...(plugin.devices ?? []).map((value) => ({ value }))]}
      value={model.device ?? ""}
      onChange={(device) => onChange({ ...model, device })}
    />
  );
}

export function ModelParameters({ plugin, model, onChange }: Props) {
  return <ParameterFields plugin={plugin} preset={presetOf(model, plugin)?.params} edits={model.params ?? {}} onChange={(params) => onChange({ ...model, params })} />;
}
