import { type SubmitEvent, useRef, useState } from "react";

import type { StudyFile, StudyRequest, Workspace } from "../api/types";
import { Input, Select } from "../controls/Field";
import { Failure, Loading, Warning } from "../controls/Notice";
import { t } from "../language";
import { CorpusField } from "./CorpusField";
import { bindOptions, factorsOf } from "./options";
import { useShippedStudies, useStudy, useSubmitStudy } from "./queries";

interface Props {
  workspace: Workspace;
  /** The names of the factors that exist or are queued. */
  taken: string[];
}

export function StudyForm(props: Props) {
  const { data: shipped, error } = useShippedStudies();
  if (error) return <Failure message={error.message} />;
  return shipped?.[0] ? <Form {...props} shipped={shipped} first={shipped[0]} /> : <Loading>{t("Reading the studies…", "正在读取研究…")}</Loading>;
}

const largestFile = 1 << 20;
const asInTheFile = t("As in the file", "同文件");

function Form({ workspace, taken, shipped, first }: Props & { shipped: StudyFile[]; first: StudyFile }) {
  const [file, setFile] = useState(first);
  const [problem, setProblem] = useState<string>();
  const [options, setOptions] = useState<Omit<StudyRequest, "file">>({ texts: workspace.corpora?.[0]?.name });
  const picker = useRef<HTMLInputElement>(null);
  const submit = useSubmitStudy();
  const bind = bindOptions(options, setOptions);
  const request = { ...options, name: options.name?.trim(), file };
  const { data: study, error, outdated } = useStudy(request);
  const factors = study ? factorsOf({ study }) : [];
  const replaced = factors.filter((name) => taken.includes(name));

  const choose = (chosen: StudyFile) => {
    setFile(chosen);
    setProblem(undefined);
    submit.reset();
  };
  const open = async (input: HTMLInputElement) => {
    const picked = input.files?.[0];
    input.value = ""; // so that the same file can be opened again after an edit
    if (picked && picked.size > largestFile) setProblem(t(`${picked.name} is too large to be a study file.`, `${picked.name} 太大，不是研究文件。`));
    else if (picked) choose({ name: picked.name, content: await picked.text() });
  };
  const start = (event: SubmitEvent) => {
    event.preventDefault();
    submit.mutate(request);
  };

  return (
    <form className="run-form" aria-label={t("Run a study", "运行研究")} onSubmit={start}>
      <div className="stack">
        <div className="row axis">
          <Select
            label={t("Study", "研究")}
            choices={[...new Set([...shipped, file].map(({ name }) => name))].map((value) => ({ value }))}
            value={file.name}
            onChange={(name) => choose(shipped.find((one) => one.name === name) ?? file)}
          />
          <button type="button" onClick={() => picker.current?.click()}>
            {t("Open a file…", "打开文件…")}
          </button>
          <input ref={picker} type="file" accept=".toml" hidden onChange={(event) => void open(event.currentTarget).catch((cause: unknown) => setProblem(String(cause)))} />
        </div>
        <Failure message={problem} />
        <CorpusField workspace={workspace} none={asInTheFile} help={t("For each run that names none", "用于未指定语料库的运行")} {...bind.text("texts")} />
        <Input label={t("Name", "名称")} help={t("Of its only blend or run, and before the names of the rest", "用于唯一的合成因子或运行，并作为其余名称的前缀")} placeholder={asInTheFile} {...bind.text("name")} />
        <section className="planned stack" aria-label={t("What the study makes", "研究将生成的因子")} aria-busy={outdated}>
          {error && <Warning>{error.message}</Warning>}
          {study && <p>{t(`It makes: ${factors.join(", ")}.`, `将生成：${factors.join("、")}。`)}</p>}
          {replaced.length > 0 && <Warning>{t(`It will replace: ${replaced.join(", ")}. Give it a name to keep them.`, `将替换：${replaced.join("、")}。填写名称即可保留它们。`)}</Warning>}
        </section>
        <div className="field-pairs">
          <Input label={t("Train months", "训练月数")} placeholder={asInTheFile} {...bind.count("train_months")} />
          <Input label={t("Test months", "测试月数")} placeholder={asInTheFile} {...bind.count("test_months")} />
          <Input label={t("Folds count from", "分折起始日")} placeholder="YYYY-MM-DD" {...bind.text("start")} />
          <Select label={t("Device", "设备")} choices={[{ value: "", label: asInTheFile }, { value: "cpu" }, { value: "cuda" }]} {...bind.text("device")} />
          <Input label={t("Most training samples", "训练样本上限")} placeholder={asInTheFile} {...bind.count("max_train")} />
          <Input label={t("Seed", "随机种子")} placeholder={asInTheFile} {...bind.count("seed", 0)} />
        </div>
        <details className="divided" open>
          <summary>{t("The file", "文件内容")}</summary>
          <pre>{file.content}</pre>
        </details>
      </div>
      <footer className="stack">
        <Failure message={submit.error?.message} />
        <button className="primary" disabled={submit.isPending}>
          {t("Start study", "开始研究")}
        </button>
      </footer>
    </form>
  );
}
