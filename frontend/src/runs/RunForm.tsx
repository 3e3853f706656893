import { type SubmitEvent, useState } from "react";

import { isUnfinished, useSubmit } from "../api/queries";
import type { Job, Plugin, Workspace } from "../api/types";
import { Input, Select } from "../controls/Field";
import { Failure, Warning } from "../controls/Notice";
import { AdvancedFields } from "./AdvancedFields";
import { DeviceField, type Model, ModelParameters, noPlugins, PluginFields, pluginOf } from "./ModelFields";
import { bindOptions, freeName, type Options } from "./options";
import { type SweepEdits, SweepFields, sweepOptions } from "./SweepFields";

export function RunForm({ workspace, plugins, jobs }: { workspace: Workspace; plugins: Plugin[]; jobs: Job[] }) {
  const [model, setModel] = useState<Model>({});
  const [options, setOptions] = useState<Options>({});
  const [sweep, setSweep] = useState<SweepEdits>({});
  const submit = useSubmit();

  const plugin = pluginOf(model, plugins);
  if (!plugin) return <Failure message={noPlugins} />;
  const fields = { plugin, model, onChange: setModel };
  const corpora = workspace.corpora ?? [];
  const texts = options.texts ?? corpora[0]?.name ?? "";
  const bind = bindOptions(options, setOptions);

  const taken = [...(workspace.factors ?? []).map(({ name }) => name), ...jobs.filter(isUnfinished).map(({ spec }) => spec.name)];
  const name = options.name?.trim() || freeName(plugin.name, taken);
  const rename = (name?: string) => setOptions((current) => ({ ...current, name }));

  const start = (event: SubmitEvent) => {
    event.preventDefault();
    submit.mutate({ ...options, ...model, ...sweepOptions(sweep), plugin: plugin.name, texts, name }, { onSuccess: () => rename() });
  };

  return (
    <form className="run-form" aria-label="New run" onSubmit={start}>
      <div className="stack">
        <h1>New run</h1>
        <PluginFields
          plugins={plugins}
          {...fields}
          onChange={(changed) => {
            if (changed.plugin !== model.plugin) setSweep({});
            setModel(changed);
          }}
        />
        <Select
          label="Corpus"
          choices={corpora.map((corpus) => ({
            value: corpus.name,
            label: `${corpus.name} (${corpus.documents.toLocaleString("en")} texts${corpus.labelled ? ", labelled" : ""})`,
          }))}
          {...bind.text("texts")}
          value={texts}
        />
        <Input label="Name" placeholder={name} {...bind.text("name")} />
        {taken.includes(name) && !submit.isPending && (
          <Warning>
            This run will replace the factor “{name}”.{" "}
            <button type="button" onClick={() => rename(freeName(name, taken))}>
              Use “{freeName(name, taken)}”
            </button>
          </Warning>
        )}
        <div className="schedule">
          <Input label="Train months" placeholder={String(workspace.defaults.train_months)} {...bind.count("train_months")} />
          <Input label="Test months" placeholder={String(workspace.defaults.test_months)} {...bind.count("test_months")} />
          <DeviceField {...fields} />
        </div>
        <AdvancedFields workspace={workspace} bind={bind} />
        <SweepFields plugin={plugin} options={workspace.grid_options ?? []} edits={sweep} onChange={setSweep} />
        <ModelParameters {...fields} />
      </div>
      <footer className="stack">
        <Failure message={submit.error?.message} />
        <button className="primary" disabled={submit.isPending || Boolean(plugin.problem)}>
          Start run
        </button>
      </footer>
    </form>
  );
}
