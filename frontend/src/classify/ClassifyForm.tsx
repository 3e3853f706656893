import { type SubmitEvent, useState } from "react";

import type { ClassifySpec, Plugin, Workspace } from "../api/types";
import { Checkbox, Input, Select } from "../controls/Field";
import { Failure, Warning } from "../controls/Notice";
import { DeviceField, type Model, ModelParameters, noPlugins, PluginFields, pluginOf } from "../runs/ModelFields";
import { bindOptions, freeName } from "../runs/options";
import { useClassify } from "./queries";

const orders = [
  { value: "", label: "Time, if dated" },
  { value: "shuffled", label: "Shuffled" },
];

interface Props {
  workspace: Workspace;
  plugins: Plugin[];
  taken: (string | undefined)[];
  onStarted: () => void;
}

export function ClassifyForm({ workspace, plugins, taken, onStarted }: Props) {
  const [model, setModel] = useState<Model>({});
  const [options, setOptions] = useState<Partial<ClassifySpec>>({ score_all: true });
  const classify = useClassify();
  const plugin = pluginOf(model, plugins);
  if (!plugin) return <Failure message={noPlugins} />;
  const fields = { plugin, model, onChange: setModel };
  const bind = bindOptions(options, setOptions);
  const corpora = (workspace.corpora ?? []).filter(({ labelled }) => labelled).map(({ name }) => ({ value: name }));
  const texts = options.texts ?? corpora[0]?.value ?? "";
  const other = options.test_texts === texts ? "" : (options.test_texts ?? "");
  const name = options.name?.trim() || freeName([plugin.name, texts, other].filter(Boolean).join("-"), taken);

  const start = (event: SubmitEvent) => {
    event.preventDefault();
    const onSuccess = () => {
      setOptions((current) => ({ ...current, name: undefined }));
      onStarted();
    };
    classify.mutate({ ...options, ...model, plugin: plugin.name, texts, test_texts: other, name }, { onSuccess });
  };

  return (
    <form className="stack" aria-label="New classifier" onSubmit={start}>
      <h1>New classifier</h1>
      <PluginFields plugins={plugins} {...fields} />
      <div className="field-pairs">
        <Select label="Labelled corpus" choices={corpora} {...bind.text("texts")} value={texts} />
        <Select
          label="Test on"
          choices={[{ value: "", label: "A held-out part" }, ...corpora.filter(({ value }) => value !== texts)]}
          {...bind.text("test_texts")}
          value={other}
        />
        <Input label="Split" placeholder={other ? workspace.defaults.transfer_split : workspace.defaults.split} {...bind.text("split")} />
        <Select label="Split order" choices={orders} {...bind.text("order")} />
        <Input label="Most training texts" placeholder="All" {...bind.count("max_train")} />
        <Input label="Random seed" placeholder="Fixed" {...bind.count("seed", 0)} />
        <Input label="Classifier name" placeholder={name} {...bind.text("name")} />
        <DeviceField {...fields} />
      </div>
      {taken.includes(name) && !classify.isPending && <Warning>This will replace the classifier “{name}”.</Warning>}
      <Checkbox
        label="Score all texts"
        help="So that the training and unlabelled texts can be reviewed"
        value={options.score_all ?? false}
        onChange={(score_all) => setOptions({ ...options, score_all })}
      />
      <Failure message={classify.error?.message} />
      <button className="primary" disabled={classify.isPending || Boolean(plugin.problem)}>
        Train and test
      </button>
      <ModelParameters {...fields} />
    </form>
  );
}
