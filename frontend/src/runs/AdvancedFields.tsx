import type { Workspace } from "../api/types";
import { type Choice, Input, Select } from "../controls/Field";
import { t } from "../language";
import type { Binder } from "./options";

const pluginsChoice = t("Plugin's choice", "由插件决定");

function choices(labels: Record<string, string>): Choice[] {
  return Object.entries({ "": pluginsChoice, ...labels }).map(([value, label]) => ({ value, label }));
}

export function AdvancedFields({ workspace, bind, open }: { workspace: Workspace; bind: Binder; open: boolean }) {
  const corpora = (workspace.corpora ?? []).map(({ name }) => ({ value: name }));
  const indices = (workspace.indices ?? []).map((value) => ({ value }));
  return (
    <details className="divided" open={open}>
      <summary>{t("Advanced", "高级选项")}</summary>
      <div className="field-pairs">
        <Select label={t("Train on", "训练语料库")} choices={[{ value: "", label: t("The same corpus", "同一语料库") }, ...corpora]} {...bind.text("train_texts")} />
        <Input label={t("Folds count from", "分折起始日")} placeholder="YYYY-MM-DD" {...bind.text("start")} />
        <Select
          label={t("Target", "训练目标")}
          choices={choices({ label: t("Labels", "标签"), return: t("Forward return", "未来收益"), publication: t("Return around publication", "发布前后收益"), revision: t("Forecast revision", "盈利预测调整") })}
          {...bind.text("target")}
        />
        <Input label={t("Target horizon", "目标持有期")} help={t("Trading days of a forward return", "未来收益的交易日数")} placeholder={pluginsChoice} {...bind.count("horizon")} />
        <Input label={t("Closes before", "发布前收盘数")} help={t("Around publication: 1 is the last", "1 表示发布前最后一个收盘")} placeholder={pluginsChoice} {...bind.count("closes_before")} />
        <Input label={t("Closes after", "发布后收盘数")} help={t("Around publication: 1 is the first", "1 表示发布后第一个收盘")} placeholder={pluginsChoice} {...bind.count("closes_after")} />
        <Select label={t("Adjustment", "收益调整")} choices={choices({ beta: t("Beta-adjusted", "Beta 调整"), raw: t("Raw", "不调整") })} {...bind.text("adjust")} />
        <Select label={t("Beta against", "Beta 基准")} choices={[{ value: "", label: t("All stocks", "全部股票") }, ...indices]} {...bind.text("index")} />
        <Select
          label={t("Trade at", "成交时点")}
          choices={choices({ "next-close": t("Next close", "次日收盘"), "next-open": t("Next open", "次日开盘"), "same-close": t("Same close", "当日收盘") })}
          {...bind.text("trade")}
        />
        <Input
          label={t("Text cut-off", "文本截止时间")}
          help={t("Minutes before the same close", "当日收盘前的分钟数")}
          placeholder={String(workspace.defaults.lead_minutes)}
          {...bind.count("lead_minutes")}
        />
        <Select label={t("Aggregation", "聚合方式")} choices={choices({ "decayed-sum": t("Decayed sum", "衰减加权和"), mean: t("Mean", "均值"), "latest-per-broker": t("Latest per broker", "各券商最新值"), none: t("None", "不聚合") })} {...bind.text("aggregate")} />
        <Input label={t("Window", "聚合窗口")} help={t("Calendar days to aggregate", "自然日天数")} placeholder={pluginsChoice} {...bind.count("window")} />
        <Input label={t("Most training samples", "训练样本上限")} placeholder={t("All", "全部")} {...bind.count("max_train")} />
        <Input label={t("Share of the texts", "文本抽样比例")} placeholder="1" step="any" max={1} {...bind.count("text_share", 0.001)} />
        <Input label={t("Seed", "随机种子")} placeholder={t("Fixed", "固定")} {...bind.count("seed", 0)} />
      </div>
    </details>
  );
}
