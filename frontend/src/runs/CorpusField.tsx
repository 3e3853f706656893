import type { Workspace } from "../api/types";
import { Select } from "../controls/Field";
import { t } from "../language";

interface Props {
  workspace: Workspace;
  /** The label of choosing no corpus, if that is allowed. */
  none?: string;
  help?: string;
  value: string;
  onChange: (name: string) => void;
}

export function CorpusField({ workspace, none, ...field }: Props) {
  const corpora = (workspace.corpora ?? []).map(({ name, documents, labelled }) => {
    const count = documents.toLocaleString("en");
    return { value: name, label: t(`${name} (${count} texts${labelled ? ", labelled" : ""})`, `${name}（${count} 条文本${labelled ? "，有标签" : ""}）`) };
  });
  return <Select label={t("Corpus", "语料库")} choices={none ? [{ value: "", label: none }, ...corpora] : corpora} {...field} />;
}
