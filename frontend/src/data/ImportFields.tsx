import { useId } from "react";

import type { FileImport, ImportPreview, Workspace } from "../api/types";
import { Checkbox, Input, Select } from "../controls/Field";
import { t } from "../language";
import { kindNames } from "./wording";

interface Props {
  request: FileImport;
  preview: ImportPreview;
  workspace: Workspace;
  onChange: (changes: Omit<FileImport, "sources">) => void;
}

const encodings = ["utf-8", "gbk", "big5", "latin1", "utf-16le", "utf-16be", "shift_jis"];

/** The options of tidings import. Each shows its flag, since messages name those. */
export function ImportFields({ request, preview, workspace, onChange }: Props) {
  const names = useId();
  const kind = request.kind || preview.kind;
  const among = (...kinds: string[]) => kinds.includes(kind);
  const file = request.sources?.[0]?.name ?? "";
  const field = (name: "name" | "market" | "encoding" | "date_order" | "sheet" | "ticker" | "label_known") => ({
    value: request[name] ?? "",
    help: `--${name.replace("_", "-")}`,
    onChange: (value: string) => onChange({ [name]: value }),
  });
  const detected = { value: "", label: t("Detect", "自动识别") };
  const hasLabels = kind === "texts" && (Boolean(preview.columns?.label) || Boolean(request.label_known) || Boolean(request.labels));
  return (
    <div className="import-fields">
      <Select
        label={t("Kind", "类型")}
        value={kind}
        choices={[...(kind ? [] : [detected]), ...Object.entries(kindNames).map(([value, label]) => ({ value, label }))]}
        onChange={(kind) => onChange({ kind, columns: undefined, label_known: undefined, labels: undefined, replace: undefined })}
      />
      {among("texts", "members", "factor", "series") && <Input label={t("Name", "名称")} placeholder={preview.name} list={names} {...field("name")} />}
      <datalist id={names}>{kind === "texts" && workspace.corpora?.map(({ name }) => <option key={name} value={name} />)}</datalist>
      {(!workspace.market || request.market) && (
        <Select
          label={t("Market", "市场")}
          choices={[{ value: "", label: workspace.market === "us" ? t("This workspace's", "同工作区") : t("China", "中国") }, { value: "us", label: t("United States", "美国") }]}
          {...field("market")}
        />
      )}
      {/\.xls[xm]$/i.test(file) ? (
        <Input label={t("Sheet", "工作表")} placeholder={detected.label} {...field("sheet")} />
      ) : (
        !/\.(parquet|pq)$/i.test(file) && <Select label={t("Encoding", "编码")} choices={[detected, ...encodings.map((value) => ({ value }))]} {...field("encoding")} />
      )}
      <Select
        label={t("Date order", "日期顺序")}
        choices={[detected, { value: "ymd", label: t("Year first", "年月日") }, { value: "dmy", label: t("Day first", "日月年") }, { value: "mdy", label: t("Month first", "月日年") }]}
        {...field("date_order")}
      />
      {among("prices", "index", "texts", "factor") && !preview.columns?.ticker && <Input label={t("Ticker of every row", "全部行的代码")} {...field("ticker")} />}
      {hasLabels && (
        <>
          <Input label={t("Labels known", "标签可知时间")} placeholder={t("For training only", "仅用于训练")} list={`${names}-known`} {...field("label_known")} />
          <datalist id={`${names}-known`}>
            <option value="at-publication">{t("When published", "发布时即可知")}</option>
            <option value="after:5">{t("So many days later", "发布若干天后")}</option>
          </datalist>
          <Input
            label={t("Labels, worst first", "标签（由负到正）")}
            help="--labels"
            placeholder={detected.label}
            value={request.labels?.join(",") ?? ""}
            onChange={(text) => onChange({ labels: text ? text.split(/[,，]\s*/) : undefined })}
          />
        </>
      )}
      {among("prices", "index", "factor", "series") && (
        <Checkbox label={t("Overwrite values", "覆盖已有数值")} help="--replace" value={request.replace ?? false} onChange={(replace) => onChange({ replace })} />
      )}
    </div>
  );
}
