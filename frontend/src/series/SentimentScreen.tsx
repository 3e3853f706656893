import { type ReactNode, useState } from "react";

import { useCausality, useSentiment } from "../api/queries";
import type { Workspace } from "../api/types";
import { Checkbox, Input, Select } from "../controls/Field";
import { Empty } from "../controls/Notice";
import { newest, revisionOf } from "../factors/choice";
import { SheetPane } from "../factors/SheetPane";
import { labelled, orNamed } from "../factors/TermFields";
import { number, useFields } from "../factors/terms";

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
    ...(scoredRuns(workspace).length > 0 && { index: "A run's sentiment index" }),
    ...((workspace.series ?? []).length > 1 && { series: "Two imported series" }),
  };
  const value = picked ?? Object.keys(available)[0];
  if (value === undefined) {
    return (
      <Empty title="No run or series yet">
        <p>A run&rsquo;s scores make a sentiment index: start one under Runs. Or import dated columns in a terminal, then press Refresh:</p>
        <pre>tidings import series FILE --name NAME</pre>
      </Empty>
    );
  }
  const View = value === "index" ? IndexView : SeriesView;
  return <View workspace={workspace} form={form} source={<Select label="Test" choices={labelled(available)} value={value} onChange={setPicked} />} />;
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
  const sheet = useSentiment({ ...testOptions(form.settled), run: orNewest(run), ticker: ticker.trim(), against }, revisionOf(workspace));
  return (
    <Layout {...props} main={<SheetPane sheet={sheet} waiting="Making the index…" />}>
      <Select label="Run" choices={runs.map((value) => ({ value }))} {...form.text("run")} value={orNewest(form.fields.run)} />
      <Input label="Stock or commodity" placeholder="All that the run scored" {...form.text("ticker")} />
      <Select label="Against" choices={orNamed("Its own price", [...(workspace.indices ?? []), ...(workspace.series ?? [])])} {...form.text("against")} />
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
  const sheet = useCausality({ ...testOptions(form.settled), columns, log }, revisionOf(workspace));
  return (
    <Layout {...props} main={<SheetPane sheet={sheet} waiting="Testing the series…" />}>
      <Select label="First series" choices={choices} {...form.text("first")} value={first} />
      <Checkbox label="Logarithm of the first" {...form.flag("logFirst")} />
      <Select label="Second series" choices={choices} {...form.text("second")} value={second} />
      <Checkbox label="Logarithm of the second" {...form.flag("logSecond")} />
    </Layout>
  );
}

function Layout({ workspace, form, source, main, children }: Props & { main: ReactNode; children: ReactNode }) {
  return (
    <div className="screen">
      <aside className="stack" aria-label="Sentiment settings">
        {source}
        {children}
        <div className="field-pairs">
          <Input label="VAR lags" {...form.count("lags")} placeholder="By SC" />
          <Input label="Periods" title="How far the impulse responses reach" {...form.count("periods", workspace.defaults.periods)} />
        </div>
        <Select label="Gaps" choices={labelled({ "": "Refuse to test", drop: "Drop those periods", carry: "Carry the value before" })} {...form.text("gaps")} />
        <Input label="First day" placeholder="YYYY-MM-DD" {...form.text("from")} />
        <Input label="Last day" placeholder="YYYY-MM-DD" {...form.text("to")} />
      </aside>
      <main>{main}</main>
    </div>
  );
}
