import { type SubmitEvent, useState } from "react";

import { useSubmit } from "../api/queries";
import type { Plugin, Workspace } from "../api/types";
import { Input } from "../controls/Field";
import { Failure, Warning } from "../controls/Notice";
import { t } from "../language";
import { AdvancedFields } from "./AdvancedFields";
import { CorpusField } from "./CorpusField";
import type { Draft } from "./draft";
import { DeviceField, type Model, ModelParameters, noPlugins, PluginFields, pluginOf } from "./ModelFields";
import { bindOptions, freeName, type Options } from "./options";
import { PlannedFolds } from "./PlannedFolds";
import { type SweepEdits, SweepFields, sweepOptions } from "./SweepFields";

interface Props {
  workspace: Workspace;
  plugins: Plugin[];
  /** The names of the factors that exist or are queued. */
  taken: string[];
  /** What the form starts with. */
  cloned?: Draft;
}

export function RunForm({ workspace, plugins, taken, cloned }: Props) {
  const [model, setModel] = useState<Model>(cloned?.model ?? {});
  const [options, setOptions] = useState<Options>(cloned?.options ?? {});
  const [sweep, setSweep] = useState<SweepEdits>(cloned?.sweep ?? {});
  const submit = useSubmit();

  const plugin = pluginOf(model, plugins);
  if (!plugin) return <Failure message={noPlugins} />;
  if (model.plugin && model.plugin !== plugin.name) {
    return <Failure message={t(`The plugin ${model.plugin} is not installed, so its run cannot be cloned.`, `未安装插件 ${model.plugin}，无法克隆它的运行。`)} />;
  }
  const fields = { plugin, model, onChange: setModel };
  const texts = options.texts ?? workspace.corpora?.[0]?.name ?? "";
  const bind = bindOptions(options, setOptions);

  const name = options.name?.trim() || freeName(plugin.name, taken);
  const rename = (name?: string) => setOptions((current) => ({ ...current, name }));
  const spec = { ...options, ...model, ...sweepOptions(sweep), plugin: plugin.name, texts, name };
  // A name matters to the folds only if it is an earlier run's, whose start they keep.
  const outlined = { ...spec, name: workspace.factors?.some((factor) => factor.name === name) ? name : freeName("outline", taken) };

  const start = (event: SubmitEvent) => {
    event.preventDefault();
    // The name is given up only if no other has been typed meanwhile.
    submit.mutate(spec, { onSuccess: () => setOptions((current) => (current.name === options.name ? { ...current, name: undefined } : current)) });
  };

  return (
    <form className="run-form" aria-label={t("New run", "新建运行")} onSubmit={start}>
      <div className="stack">
        <PluginFields
          plugins={plugins}
          {...fields}
          onChange={(changed) => {
            if (changed.plugin !== model.plugin) setSweep({});
            setModel(changed);
          }}
        />
        <CorpusField workspace={workspace} {...bind.text("texts")} value={texts} />
        <Input label={t("Name", "名称")} placeholder={name} autoFocus={Boolean(cloned)} {...bind.text("name")} />
        {taken.includes(name) && !submit.isPending && (
          <Warning>
            {t(`This run will replace the factor “${name}”.`, `此次运行将替换因子“${name}”。`)}{" "}
            <button type="button" onClick={() => rename(freeName(name, taken))}>
              {t("Use ", "改用")}“{freeName(name, taken)}”
            </button>
          </Warning>
        )}
        <div className="schedule">
          <Input label={t("Train months", "训练月数")} placeholder={String(workspace.defaults.train_months)} {...bind.count("train_months")} />
          <Input label={t("Test months", "测试月数")} placeholder={String(workspace.defaults.test_months)} {...bind.count("test_months")} />
          <DeviceField {...fields} />
        </div>
        {!plugin.problem && <PlannedFolds key={plugin.name} spec={outlined} workspace={workspace} />}
        <AdvancedFields workspace={workspace} bind={bind} open={Boolean(cloned)} />
        <SweepFields plugin={plugin} options={workspace.grid_options ?? []} edits={sweep} onChange={setSweep} open={Boolean(cloned?.sweep.cloned ?? cloned?.sweep.seeds)} />
        <ModelParameters {...fields} />
      </div>
      <footer className="stack">
        <Failure message={submit.error?.message} />
        <button className="primary" disabled={submit.isPending || Boolean(plugin.problem)}>
          {t("Start run", "开始运行")}
        </button>
      </footer>
    </form>
  );
}
