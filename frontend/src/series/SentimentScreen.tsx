import { type ReactNode, useState } from "react";

import { useCausality, useSentiment } from "../api/queries";
import type { Workspace } from "../api/types";
import { Checkbox, Input, Select } from "../controls/Field";
import { Empty } from "../controls/Notice";
import { newest } from "../factors/choice";
import { SheetPane } from "../factors/SheetPane";
import { labelled, orNamed } from "../factors/TermFields";
import { number, useFields } from "../factors/terms";
import { t } from "../language";

const blank = {
  run: "", ticker: "", against: "",
  first: "", second: "", logFirst: "", logSecond: "",
  lags: "", periods: "", gaps: "", from: "", to: "",
};

interface Props {
  workspace: Workspace;
  form: ReturnType<typeof useFields<typeof blank>>;
  /** The choice between this view and the other. */
  source: ReactNode;
}

/** Tests a run's sentiment index against a price, or two imported series against each other. */
export function SentimentScreen({ workspace }: { workspace: Workspace }) {
  const form = useFields(blank);
  const [picked, setPicked] = useState<string>();
  const available = {
    ...(scoredRuns(workspace).length > 0 && { index: t("A run's sentiment index", "运行的情绪指数") }),
    ...((workspace.series ?? []).length > 1 && { series: t("Two imported series", "两个导入的序列") }),
  };
  const value = picked ?? Object.keys(available)[0];
  if (value === undefined) {
    return (
      <Empty title={t("No run or series yet", "还没有运行或序列")}>
        <p>{t("A run’s scores make a sentiment index: start one under Runs. Or import dated columns as series under Data.", "情绪指数由运行的得分编制：请在“运行”页启动一次运行，或在“数据”页把带日期的列导入为序列。")}</p>
      </Empty>
    );
  }
  const View = value === "index" ? IndexView : SeriesView;
  return <View workspace={workspace} form={form} source={<Select label={t("Test", "检验对象")} choices={labelled(available)} value={value} onChange={setPicked} />} />;
}

/** Blends and imported factors have no scores of texts. */
function scoredRuns(workspace: Workspace): string[] {
  return newest({ ...workspace, factors: (workspace.factors ?? []).filter(({ run }) => run && !run.blend) });
}

function testOptions({ lags, periods, gaps, from, to }: typeof blank) {
  return { lags: number(lags), periods: number(periods), gaps, from, to };
}

function IndexView(props: Props) {
  const { workspace, form } = props;
  const runs = scoredRuns(workspace);
  const orNewest = (run: string) => run || (runs[0] ?? "");
  const { run, ticker, against } = form.settled;
  const sheet = useSentiment({ ...testOptions(form.settled), run: orNewest(run), ticker: ticker.trim(), against }, workspace.revision);
  return (
    <Layout {...props} main={<SheetPane sheet={sheet} waiting={t("Making the index…", "正在编制指数…")} />}>
      <Select label={t("Run", "运行")} choices={runs.map((value) => ({ value }))} {...form.text("run")} value={orNewest(form.fields.run)} />
      <Input label={t("Stock or commodity", "股票或商品")} placeholder={t("All that the run scored", "该运行打过分的全部标的")} {...form.text("ticker")} />
      <Select label={t("Against", "对比对象")} choices={orNamed(t("Its own price", "自身的价格"), [...(workspace.indices ?? []), ...(workspace.series ?? [])])} {...form.text("against")} />
    </Layout>
  );
}

function SeriesView(props: Props) {
  const { workspace, form } = props;
  const names = workspace.series ?? [];
  const choices = names.map((value) => ({ value }));
  const pair = ({ first, second }: typeof blank) => [first || (names[0] ?? ""), second || (names[1] ?? "")] as const;
  const [first, second] = pair(form.fields);
  const columns = [...pair(form.settled)];
  const log = columns.filter((_, i) => (i === 0 ? form.settled.logFirst : form.settled.logSecond) !== "");
  const sheet = useCausality({ ...testOptions(form.settled), columns, log }, workspace.revision);
  return (
    <Layout {...props} main={<SheetPane sheet={sheet} waiting={t("Testing the series…", "正在检验序列…")} />}>
      <Select label={t("First series", "第一个序列")} choices={choices} {...form.text("first")} value={first} />
      <Checkbox label={t("Logarithm of the first", "第一个序列取对数")} {...form.flag("logFirst")} />
      <Select label={t("Second series", "第二个序列")} choices={choices} {...form.text("second")} value={second} />
      <Checkbox label={t("Logarithm of the second", "第二个序列取对数")} {...form.flag("logSecond")} />
    </Layout>
  );
}

function Layout({ workspace, form, source, main, children }: Props & { main: ReactNode; children: ReactNode }) {
  return (
    <div className="screen">
      <aside className="stack" aria-label={t("Sentiment settings", "情绪指数设置")}>
        {source}
        {children}
        <div className="field-pairs">
          <Input label={t("VAR lags", "VAR 滞后阶数")} {...form.count("lags")} placeholder={t("By SC", "按 SC")} />
          <Input label={t("Periods", "期数")} title={t("How far the impulse responses reach", "脉冲响应计算到第几期")} {...form.count("periods", workspace.defaults.periods)} />
        </div>
        <Select label={t("Gaps", "缺口处理")} choices={labelled({ "": t("Refuse to test", "拒绝检验"), drop: t("Drop those periods", "删去这些期"), carry: t("Carry the value before", "沿用前值") })} {...form.text("gaps")} />
        <Input label={t("First day", "起始日")} placeholder="YYYY-MM-DD" {...form.text("from")} />
        <Input label={t("Last day", "截止日")} placeholder="YYYY-MM-DD" {...form.text("to")} />
      </aside>
      <main>{main}</main>
    </div>
  );
}
