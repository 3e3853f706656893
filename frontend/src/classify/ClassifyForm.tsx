import { type SubmitEvent, useState } from "react";

import type { ClassifySpec, Plugin, Workspace } from "../api/types";
import { Checkbox, Input, Select } from "../controls/Field";
import { Failure, Warning } from "../controls/Notice";
import { t } from "../language";
import { DeviceField, type Model, ModelParameters, noPlugins, PluginFields, pluginOf } from "../runs/ModelFields";
import { bindOptions, freeName } from "../runs/options";
import { useClassify } from "./queries";

const orders = [
  { value: "", label: t("Time, if dated", "有日期则按时间") },
  { value: "shuffled", label: t("Shuffled", "随机打乱") },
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
    <form className="stack" aria-label={t("New classifier", "新建分类器")} onSubmit={start}>
      <h1>{t("New classifier", "新建分类器")}</h1>
      <PluginFields plugins={plugins} {...fields} />
      <div className="field-pairs">
        <Select label={t("Labelled corpus", "带标签的语料库")} choices={corpora} {...bind.text("texts")} value={texts} />
        <Select
          label={t("Test on", "测试集")}
          choices={[{ value: "", label: t("A held-out part", "留出的部分") }, ...corpora.filter(({ value }) => value !== texts)]}
          {...bind.text("test_texts")}
          value={other}
        />
        <Input label={t("Split", "划分比例")} placeholder={other ? workspace.defaults.transfer_split : workspace.defaults.split} {...bind.text("split")} />
        <Select label={t("Split order", "划分顺序")} choices={orders} {...bind.text("order")} />
        <Input label={t("Most training texts", "训练文本上限")} placeholder={t("All", "全部")} {...bind.count("max_train")} />
        <Input label={t("Random seed", "随机种子")} placeholder={t("Fixed", "固定")} {...bind.count("seed", 0)} />
        <Input label={t("Classifier name", "分类器名称")} placeholder={name} {...bind.text("name")} />
        <DeviceField {...fields} />
      </div>
      {taken.includes(name) && !classify.isPending && <Warning>{t(`This will replace the classifier “${name}”.`, `这将替换分类器“${name}”。`)}</Warning>}
      <Checkbox
        label={t("Score all texts", "给全部文本打分")}
        help={t("So that the training and unlabelled texts can be reviewed", "以便复核训练文本和无标签文本")}
        value={options.score_all ?? false}
        onChange={(score_all) => setOptions({ ...options, score_all })}
      />
      <Failure message={classify.error?.message} />
      <button className="primary" disabled={classify.isPending || Boolean(plugin.problem)}>
        {t("Train and test", "训练并测试")}
      </button>
      <ModelParameters {...fields} />
    </form>
  );
}
