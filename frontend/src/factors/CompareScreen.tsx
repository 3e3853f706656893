import "./factors.css";

import type { CSSProperties, ReactNode } from "react";

import type { CompareRequest, CompareStep, Factor } from "../api/types";
import { Checkbox, Input } from "../controls/Field";
import { Empty, Failure, Loading } from "../controls/Notice";
import { Disagreements } from "../drill/Disagreements";
import { Drill } from "../drill/Drill";
import { t } from "../language";
import { SheetView } from "../sheet/SheetView";
import { BlendForm } from "./BlendForm";
import { factorNames, useTicks } from "./choice";
import { useComparison } from "./comparisons";
import { SavedComparisons } from "./SavedComparisons";
import { FewestStocksField, PeriodSection, ScheduleFields, type TermProps, TradingSection, TreatmentFields, UniverseField } from "./TermFields";
import { fieldsOf, testOptions } from "./terms";

export function CompareScreen(props: TermProps) {
  const { workspace, terms } = props;
  const { chosen, tick, tickOnly } = useTicks(workspace);
  const factors = workspace.factors ?? [];
  const options = testOptions(terms.settled);
  const request = { ...options, factors: chosen, full: true };
  const box = (name: string) => ({ label: name, value: chosen.includes(name), onChange: (on: boolean) => tick([name], on) });
  const open = (saved: CompareRequest) => {
    tickOnly(saved.factors ?? []);
    terms.replace(fieldsOf(saved, terms.fields));
  };
  return (
    <div className="screen">
      <aside className="stack" aria-label={t("Comparison settings", "对比设置")}>
        <SavedComparisons current={request} known={factorNames(workspace)} onOpen={open} />
        <UniverseField {...props} />
        <ScheduleFields {...props} horizon />
        <TreatmentFields {...props} />
        <PeriodSection {...props}>
          <FewestStocksField {...props} />
          <Input label={t("Layers", "分层数")} {...terms.count("layers", workspace.defaults.trading.layers?.layers, 2)} />
        </PeriodSection>
        <TradingSection {...props} />
        <div className="row divided">
          <h2 className="grow">{t("Factors", "因子")}</h2>
          <button className="quiet" onClick={() => tick(factors.map(({ name }) => name), true)}>
            {t("All", "全选")}
          </button>
          <button className="quiet" onClick={() => tickOnly([])}>
            {t("None", "清空")}
          </button>
        </div>
        {factors.map((factor) => (
          <div key={factor.name} className="factor-tick" style={{ "--factor": factor.color } as CSSProperties}>
            <Checkbox help={origin(factor)} {...box(factor.name)} />
          </div>
        ))}
        <details className="divided">
          <summary>{t("Control factors", "对照因子")}</summary>
          <div className="stack">{workspace.controls?.map(({ name, definition }) => <Checkbox key={name} help={definition} {...box(name)} />)}</div>
        </details>
        <BlendForm members={chosen} taken={factors.map(({ name }) => name)} />
      </aside>
      <main>
        {chosen.length > 0 ? (
          <Drill factors={chosen} options={options}>
            <Comparison request={request} revision={workspace.revision}>
              {chosen.length > 1 && <Disagreements factors={chosen} options={options} />}
            </Comparison>
          </Drill>
        ) : (
          <Empty title={t("No factor is chosen", "尚未选择因子")}>
            <p>{t("Tick one factor to test it, or several to see them side by side.", "勾选一个因子进行检验，或勾选多个并列对比。")}</p>
          </Empty>
        )}
      </main>
    </div>
  );
}

function origin({ run }: Factor): string {
  if (!run) return t("imported", "导入");
  const members = run.blend?.factors?.join(", ");
  return members ? t(`blend of ${members}`, `由 ${members} 合成`) : `${run.plugin} · ${run.spec.texts}`;
}

const stillToCome: Record<CompareStep["stage"], string | undefined> = {
  ranking: t("Testing the other factors…", "正在检验其余因子…"),
  trading: t("Trading the layers…", "正在分层回测…"),
  detailing: t("Adding the details…", "正在补充明细…"),
  finished: undefined,
};

function Comparison({ request, revision, children }: { request: CompareRequest; revision: string; children: ReactNode }) {
  const { data, error, isPlaceholderData } = useComparison(request, revision);
  if (error) return <Failure message={error.message} />;
  if (!data) return <Loading>{t("Testing the factors…", "正在检验因子…")}</Loading>;
  return (
    <SheetView sheet={data.sheet} outdated={isPlaceholderData} pending={stillToCome[data.stage]}>
      {children}
    </SheetView>
  );
}
