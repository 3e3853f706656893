import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { Checkbox, Select } from "../controls/Field";
import { t } from "../language";
import { DatedView, type ViewProps } from "./DatedView";
import { dayQuery, useRevision } from "./queries";
import type { DayStep } from "./steps";

export function DayView(props: ViewProps<DayStep>) {
  const { scope, step, onChange } = props;
  const query = useQuery({ ...dayQuery(useRevision(), scope, step), placeholderData: keepPreviousData });
  const traded = step.portfolio !== undefined;
  const portfolios = query.data?.portfolios ?? [];
  const views = [
    { value: "ranked", label: t("Rank IC and layers", "Rank IC 与分层") },
    { value: "traded", label: t("A layer's portfolio", "分层组合持仓") },
  ];
  return (
    <DatedView {...props} query={query} waiting={traded ? t("Trading up to the date…", "正在回测到该日…") : t("Testing the date…", "正在检验该日…")}>
      {!scope.backtest && (
        <Select label={t("Show", "查看")} choices={views} value={traded ? "traded" : "ranked"} onChange={(view) => onChange({ ...step, portfolio: view === "traded" ? 0 : undefined })} />
      )}
      {traded && portfolios.length > 0 && (
        <Select
          label={t("Portfolio", "组合")}
          choices={portfolios.map((label, i) => ({ value: String(i + 1), label }))}
          value={String(step.portfolio || query.data?.portfolio)}
          onChange={(portfolio) => onChange({ ...step, portfolio: Number(portfolio) })}
        />
      )}
      {traded && <Checkbox label={t("Before costs", "费前")} value={step.beforeCosts ?? false} onChange={(beforeCosts) => onChange({ ...step, beforeCosts })} />}
    </DatedView>
  );
}
